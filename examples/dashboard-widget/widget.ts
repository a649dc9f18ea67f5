import { extendApp, needsClick } from "@extgen/sdk/app";
import type { App } from "@modelcontextprotocol/ext-apps";
import { signal } from "@preact/signals";
import { Tally } from "./tally.js";

/** The widget without its page. Call it before `app.connect()`. */
export function createWidget(app: App) {
  const ext = extendApp(app, { output: Tally });
  const tally = signal<Tally | undefined>(undefined);
  const problem = signal("");

  // The dashboard sends each refresh to this same page.
  ext.toolOutput.subscribe((output) => (tally.value = output));

  async function call(tool: string): Promise<void> {
    try {
      tally.value = (await ext.callTool(tool, {}, { output: Tally })).structuredContent;
      problem.value = "";
    } catch (error) {
      problem.value = needsClick(error) ? "Nothing was added: this needs a click." : String(error);
    }
  }

  return {
    tally,
    problem,
    isLive: () => ext.supports("serverTools") === true,
    refresh: () => call("water_show"),
    /** One click allows one call, so this is the only one that its handler makes. */
    add: () => call("water_add"),
  };
}
