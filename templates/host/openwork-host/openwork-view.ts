import type { CallToolRequestParams, CallToolResult } from "@modelcontextprotocol/client";
import { View } from "../core/view.js";
import type { Interaction, Launch } from "../core/view-setup.js";
import { HostError, unsupported } from "../runtime/host-error.js";
import type { Params } from "../runtime/senders.js";
import { ClickGrant } from "./click-grant.js";
import type { Launcher } from "./launcher.js";
import type { Lease, Scope } from "./lease.js";
import { counterpartOf, offerOn, type SurfaceName, surfaces } from "./surfaces.js";

interface Origin {
  readonly surface: SurfaceName;
  readonly scope: Scope;
  readonly lease: Lease | undefined;
  /** Only a launch that may refresh in place has one. */
  readonly digest: string | undefined;
  readonly policy: number;
}

export interface RefreshOptions {
  /** Other input than the launch had makes a new document. So does another workspace. */
  arguments?: Params;
  workspace?: string;
}

export interface Refreshed {
  readonly outcome: "updated" | "replaced";
  /** The view that shows the tile now. A replacement needs a new App. */
  readonly view: OpenWorkView;
}

export class OpenWorkView extends View {
  readonly surface: SurfaceName;
  readonly scope: Scope;
  /** A read-only surface has none. */
  readonly lease: Lease | undefined;
  /** The host's own `app.refresh`, which neither the App nor the server sees. */
  readonly refreshMetadata: { readonly resourceDigest: string; readonly expiresAt: number } | undefined;
  readonly #launcher: Launcher;
  readonly #grant: ClickGrant;
  readonly #policy: number;
  #lastRefresh: Promise<unknown> = Promise.resolve();

  constructor(launcher: Launcher, launch: Launch, { surface, scope, lease, digest, policy }: Origin) {
    super(launcher.core, { ...launch, ...offerOn(surface) });
    this.surface = surface;
    this.scope = scope;
    this.lease = lease;
    this.refreshMetadata =
      lease && digest ? { resourceDigest: digest, expiresAt: lease.expiresAt } : undefined;
    this.#launcher = launcher;
    this.#grant = new ClickGrant(this.core.recorder, this.id);
    this.#policy = policy;
  }

  /** Whether a write would be approved now. */
  get hasClick(): boolean {
    return this.#grant.isAvailable;
  }

  /** A trusted click approves the App's next tool call, and takes the focus from every other App. */
  override click({ trusted = true }: Interaction = {}): void {
    if (!trusted) return;
    for (const view of this.core.views.values()) if (view instanceof OpenWorkView) view.blur();
    this.#grant.click();
  }

  /** The user activates a button with the keyboard, which counts as a click. */
  pressKey(interaction?: Interaction): void {
    this.click(interaction);
  }

  /** The focus leaves the App. */
  blur(): void {
    this.#grant.blur();
  }

  /** The dashboard refreshes this tile by itself. On a failure the tile keeps what it shows. */
  refresh(options: RefreshOptions = {}): Promise<Refreshed> {
    const refresh = async (): Promise<Refreshed> => {
      const next = await this.#launcher.refresh(this, this.#policy, options);
      if (next instanceof OpenWorkView) return { outcome: "replaced", view: next };
      await this.deliver(this.arguments, next);
      return { outcome: "updated", view: this };
    };
    // One at a time, or an older result could overtake a newer one.
    const refreshed = this.#lastRefresh.then(() => this.core.recorded("refresh", refresh, this.id));
    this.#lastRefresh = refreshed.catch(() => {});
    return refreshed;
  }

  /** The user presses Run on a tile, live or cached: a fresh launch with a new lease replaces this view. */
  async run(): Promise<OpenWorkView> {
    const surface = counterpartOf(this.surface, true);
    if (!surface || !surfaces[surface].tile)
      throw new HostError("invalid-options", "Only a dashboard tile has Run.");
    return this.core.recorded(
      "launch",
      () => this.#launcher.replace(this, surface, this.arguments, {}),
      this.id,
    );
  }

  /** Replaces this view with its saved, read-only form: archived for a conversation, cached for a tile. */
  async restore(): Promise<OpenWorkView> {
    await this.close();
    const { tool, resource, result, surface } = this;
    const launch = { tool, resource, result, arguments: this.arguments };
    return this.#launcher.mount(counterpartOf(surface, false) ?? surface, launch, this.scope);
  }

  protected override async callTool(params: CallToolRequestParams): Promise<CallToolResult> {
    const { lease } = this;
    if (!lease) throw unsupported("A read-only view can't call tools.");
    return this.#launcher.endpoint.callForApp(this.#grant.stamp(params), {
      view: this.id,
      uri: this.resource.uri,
      lease,
    });
  }

  protected override mayOpenLinks(): boolean {
    return this.lease?.state === "live";
  }

  protected override onClosing(): void {
    this.lease?.release();
  }
}
