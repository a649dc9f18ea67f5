import { textOf } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { INITIALIZED_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import { titleOf } from "../../core/ui-resource.js";
import type { PreviewPage } from "../../dev/family.js";
import type { Command, Section } from "../../dev/panels.js";
import { pause } from "../../core/waiting.js";
import type { StandardHost } from "../standard-host.js";
import type { StandardView } from "../standard-view.js";

const announcements = new Set([INITIALIZED_METHOD, "notifications/tools/list_changed"]);

/** The App that the user is looking at: the fullscreen one in front, or else the newest in the conversation. */
export const viewInSight = (host: StandardHost, { front }: PreviewPage): StandardView | undefined =>
  host.views.findLast((view) => (front ? view === front : view.displayMode !== "fullscreen"));

/** The tools that Apps themselves offer the model. */
export class AppTools {
  readonly #host: StandardHost;
  readonly #page: PreviewPage;
  readonly #tools = new WeakMap<StandardView, readonly Tool[]>();

  constructor(host: StandardHost, page: PreviewPage) {
    this.#host = host;
    this.#page = page;
    host.subscribe((event) => {
      if (event.type !== "message" || event.entry.from !== "app" || !announcements.has(event.entry.method))
        return;
      const view = host.views.find(({ id }) => id === event.entry.view);
      if (view) void this.#list(view);
    });
  }

  section(): Section[] {
    const view = viewInSight(this.#host, this.#page);
    if (!view) return [];
    const rows = (this.#tools.get(view) ?? []).map(
      (tool): Command => ({
        key: tool.name,
        label: titleOf(tool),
        tooltip: tool.description,
        icon: "play",
        input: tool.inputSchema,
        async run(args) {
          const result = await view.callAppTool(tool.name, args);
          const shown = textOf(result) || JSON.stringify(result.structuredContent ?? result.content);
          return `${tool.name} ${result.isError ? "failed:" : "returned"} ${shown}`;
        },
      }),
    );
    return rows.length > 0 ? [{ title: "App's tools", isBelowTools: true, rows }] : [];
  }

  async #list(view: StandardView): Promise<void> {
    // A message is logged before the host acts on it.
    await pause(0);
    // The host records a failure.
    this.#tools.set(view, await view.appTools().catch(() => []));
    this.#page.changed();
  }
}
