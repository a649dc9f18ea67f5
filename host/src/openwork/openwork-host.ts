import type { Params } from "@extgen/sdk/internal";
import { Host } from "../core/host.js";
import type { HostOptions } from "../core/profile.js";
import { Endpoint } from "./endpoint.js";
import { Launcher, type LaunchOptions } from "./launcher.js";
import type { OpenWorkView } from "./openwork-view.js";
import { profileOf } from "./profile.js";
import type { SurfaceName } from "./surfaces.js";

export interface OpenWorkOptions extends HostOptions {
  /** Whether results come through the gateway, which adds its `_meta` keys. Defaults to true. */
  gateway?: boolean;
}

export class OpenWorkHost extends Host<OpenWorkView> {
  readonly surface: SurfaceName;
  readonly #launcher: Launcher;

  constructor(surface: SurfaceName, options: OpenWorkOptions) {
    super(profileOf(surface), options);
    this.surface = surface;
    this.#launcher = new Launcher(this.core, new Endpoint(this.core, options.gateway ?? true));
  }

  /** On a read-only surface the tool runs once, which stands in for the call whose result was saved. */
  override launch(tool: string, args: Params = {}, options: LaunchOptions = {}): Promise<OpenWorkView> {
    return this.core.recorded("launch", () => this.#launcher.launch(this.surface, tool, args, options));
  }

  /** An administrator grants or withdraws the user's permission to use the server. */
  setAccess(permitted: boolean): void {
    const { endpoint } = this.#launcher;
    if (endpoint.hasAccess !== permitted) endpoint.policy++;
    endpoint.hasAccess = permitted;
    this.core.changed();
  }

  /** The server is removed from the workspace, which retires every lease on it. */
  removeEndpoint(): void {
    this.#launcher.endpoint.removed = true;
    for (const view of this.views) view.lease?.release();
    this.core.changed();
  }
}
