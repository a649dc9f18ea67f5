import { HostError, KeyedQueue, type Params } from "@extgen/sdk/internal";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { toolCallParams } from "../core/core-params.js";
import type { HostCore } from "../core/host-core.js";
import { View } from "../core/view.js";
import type { Interaction, Launch } from "../core/view-setup.js";
import { ClickGrant } from "./click-grant.js";
import type { Endpoint } from "./endpoint.js";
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

/** What a view needs of the launcher that mounted it. */
export interface ViewLauncher {
  readonly core: HostCore;
  readonly endpoint: Endpoint;
  mount(surface: SurfaceName, launch: Launch, scope: Scope): OpenWorkView;
  replace(
    view: OpenWorkView,
    surface: SurfaceName,
    args: Params,
    options: { signal: AbortSignal },
  ): Promise<OpenWorkView>;
  refresh(
    view: OpenWorkView,
    policy: number,
    options: RefreshOptions,
    signal: AbortSignal,
  ): Promise<OpenWorkView | CallToolResult>;
}

export class OpenWorkView extends View {
  readonly surface: SurfaceName;
  readonly scope: Scope;
  /** A read-only surface has none. */
  readonly lease: Lease | undefined;
  /** The host's own `app.refresh`, which neither the App nor the server sees. */
  readonly refreshMetadata: { readonly resourceDigest: string; readonly expiresAt: number } | undefined;
  readonly #launcher: ViewLauncher;
  readonly #grant: ClickGrant;
  readonly #policy: number;
  readonly #queue = new KeyedQueue();
  /** Closing cancels a launch that would take this view's place. */
  readonly #closed = new AbortController();

  constructor(launcher: ViewLauncher, launch: Launch, { surface, scope, lease, digest, policy }: Origin) {
    super(launcher.core, { ...launch, ...offerOn(surface) });
    this.surface = surface;
    this.scope = scope;
    this.lease = lease;
    this.refreshMetadata =
      lease && digest ? { resourceDigest: digest, expiresAt: lease.expiresAt } : undefined;
    this.#launcher = launcher;
    this.#grant = new ClickGrant(this.core.recorder, this.id);
    this.#policy = policy;
    this.handlers.requestTeardown = () => void this.close();
    if (!lease) return;
    const caller = { view: this.id, uri: this.resource.uri, lease };
    this.requests["tools/call"] = (params) => {
      const clicked = this.#grant.spendOn(params);
      return launcher.endpoint.callForApp(toolCallParams(params), caller, clicked);
    };
  }

  /** Whether a write would be approved now. */
  get hasClick(): boolean {
    return this.#grant.isAvailable;
  }

  /** A trusted click approves the App's next tool call, and takes the focus from every other App. */
  override click({ trusted = true }: Interaction = {}): void {
    if (!trusted || !this.isLive) return;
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
    return this.#inTurn("refresh", async (signal) => {
      const next = await this.#launcher.refresh(this, this.#policy, options, signal);
      if (next instanceof OpenWorkView) return { outcome: "replaced", view: next };
      await this.deliver(this.arguments, next);
      return { outcome: "updated", view: this };
    });
  }

  /** The user presses Run on a tile, live or cached: a fresh launch with a new lease replaces this view. */
  async run(): Promise<OpenWorkView> {
    const surface = counterpartOf(this.surface, true);
    if (!surface || !surfaces[surface].tile)
      throw new HostError("invalid-options", "Only a dashboard tile has Run.");
    return this.#inTurn("launch", async (signal) => {
      if (!this.isLive) throw new HostError("closed", `${this.id} is closed, or has been replaced.`);
      return this.#launcher.replace(this, surface, this.arguments, { signal });
    });
  }

  /** Replaces this view with its saved, read-only form: archived for a conversation, cached for a tile. */
  async restore(): Promise<OpenWorkView> {
    await this.close();
    const { tool, resource, result, surface } = this;
    const launch = { tool, resource, result, arguments: this.arguments };
    return this.#launcher.mount(counterpartOf(surface, false) ?? surface, launch, this.scope);
  }

  protected override mayOpenLinks(): boolean {
    return this.lease?.state === "live";
  }

  protected override onClosing(): void {
    this.lease?.release();
    this.#closed.abort();
  }

  protected override onAppGone(): void {
    this.#grant.blur();
  }

  /** One at a time, or an older result could overtake a newer one, and two launches both replace this view. */
  #inTurn<T>(action: string, run: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return this.#queue.run(this, () => this.core.recorded(action, () => run(this.#closed.signal), this.id));
  }
}
