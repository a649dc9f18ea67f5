import { type ConnectOptions, connectApp, needsClick } from "@extgen/sdk/app";
import { signal } from "@preact/signals";
import { Tally } from "./tally.js";

/** The widget without its page. */
export async function connectWidget(options?: Pick<ConnectOptions, "transport">) {
  const ext = await connectApp({ name: "Water", version: "1.0.0", output: Tally, ...options });
  const tally = signal<Tally | undefined>(undefined);
  const problem = signal("");

  // The dashboard sends each refresh to this same page.
  ext.toolOutput.subscribe((output) => (tally.value = output));
  ext.toolError.subscribe((error) => (problem.value = error ? "The tally can't be loaded." : ""));

  async function call(tool: string): Promise<void> {
    try {
      tally.value = (await ext.callTool(tool, {}, { output: Tally })).structuredContent;
      problem.value = "";
    } catch (error) {
      problem.value = needsClick(error)
        ? "Nothing was added: this needs a click."
        : "That didn't work. Try again.";
    }
  }

  return {
    ext,
    tally,
    problem,
    isLive: () => ext.supports("serverTools") === true,
    refresh: () => call("water_show"),
    /** One click allows one call, so this is the only one that its handler makes. */
    add: () => call("water_add"),
  };
}
