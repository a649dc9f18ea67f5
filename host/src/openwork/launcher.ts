import { canonicalJson, HostError, type Params } from "@extgen/sdk/internal";
import { runsAutomatically } from "@extgen/sdk/openwork-rules";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { HostCore } from "../core/host-core.js";
import { ownArguments } from "../core/tool-arguments.js";
import type { Launch } from "../core/view-setup.js";
import { digestOf } from "./digest.js";
import type { Endpoint } from "./endpoint.js";
import { Lease, type Scope } from "./lease.js";
import { OpenWorkView, type RefreshOptions, type ViewLauncher } from "./openwork-view.js";
import { refusal } from "./refusals.js";
import { type SurfaceName, surfaces } from "./surfaces.js";

export interface LaunchOptions extends Partial<Scope> {
  /** Nobody asked for it, as when a dashboard loads. Only a read-only tool runs then. */
  automatic?: boolean;
  /** Shows this saved result, and doesn't run the tool. */
  result?: CallToolResult;
  /** Cancels the launch. No view is mounted then. */
  signal?: AbortSignal;
}

/** Every way in which a view comes to be. */
export class Launcher implements ViewLauncher {
  readonly core: HostCore;
  readonly endpoint: Endpoint;

  constructor(core: HostCore, endpoint: Endpoint) {
    this.core = core;
    this.endpoint = endpoint;
  }

  /** The guarded path. A view is mounted only once its result is complete. */
  async launch(
    surface: SurfaceName,
    toolName: string,
    args: Params,
    options: LaunchOptions,
  ): Promise<OpenWorkView> {
    const { writable, conversation, tile } = surfaces[surface];
    const { workspace = "workspace", session = "session", engine, signal } = options;
    const { policy } = this.endpoint;
    const input = ownArguments(args);
    const app = await this.endpoint.resolve(toolName);
    if (options.automatic && !runsAutomatically(app.tool)) {
      throw refusal(
        "tool_requires_approval",
        `${JSON.stringify(toolName)} is not read-only, so it runs only on request.`,
      );
    }
    if (options.result && tile && writable) this.endpoint.assertFitsTile(app.tool, options.result);
    const result = options.result ?? (await this.endpoint.runLaunchTool(app, input, tile, signal));
    const digest = writable && tile && runsAutomatically(app.tool) ? await digestOf(app.resource) : undefined;
    this.endpoint.assertAccess();
    if (signal?.aborted) throw new HostError("cancelled", "The launch was cancelled.");
    const scope = { workspace, session: conversation ? session : undefined, engine };
    return this.mount(surface, { ...app, arguments: input, result }, scope, digest, policy);
  }

  mount(surface: SurfaceName, launch: Launch, scope: Scope, digest?: string, policy = 0): OpenWorkView {
    const lease = surfaces[surface].writable
      ? new Lease(this.core.nextId("lease"), scope, this.core.clock)
      : undefined;
    return new OpenWorkView(this, launch, { surface, scope, lease, digest, policy });
  }

  /** The old view stays if the launch fails. */
  async replace(
    view: OpenWorkView,
    surface: SurfaceName,
    args: Params,
    options: LaunchOptions,
  ): Promise<OpenWorkView> {
    const next = await this.launch(surface, view.tool.name, args, { ...view.scope, ...options });
    await view.close();
    return next;
  }

  /** Returns a result for the same document, or else the view that took its place. */
  async refresh(
    view: OpenWorkView,
    policy: number,
    options: RefreshOptions,
    signal: AbortSignal,
  ): Promise<OpenWorkView | CallToolResult> {
    const { lease, refreshMetadata, surface, scope } = view;
    const { workspace = scope.workspace } = options;
    const args = ownArguments(options.arguments ?? view.arguments);
    lease?.assertLive();
    if (!lease || !refreshMetadata) {
      throw refusal(
        "mcp_app_refresh_denied",
        "Only a live dashboard tile of a read-only tool refreshes in place.",
      );
    }
    this.endpoint.assertAccess();
    const replaced = () => this.replace(view, surface, args, { workspace, automatic: true, signal });
    const hasOtherInput = canonicalJson(args) !== canonicalJson(view.arguments);
    if (policy !== this.endpoint.policy || workspace !== scope.workspace || hasOtherInput) return replaced();

    const app = await this.endpoint.resolve(view.tool.name);
    const digest = await digestOf(app.resource);
    lease.assertLive();
    if (!runsAutomatically(app.tool))
      throw refusal("mcp_app_refresh_denied", "The tool is no longer read-only.");
    if (digest !== refreshMetadata.resourceDigest || app.resource.uri !== view.resource.uri) {
      const changed = refusal("mcp_app_resource_changed", "The App's resource has changed since its launch.");
      this.core.recorder.refused(changed, "server", "refresh", view.id);
      return replaced();
    }
    const result = await this.endpoint.runLaunchTool(app, args, true);
    lease.assertLive();
    return result;
  }
}
