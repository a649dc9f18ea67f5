// counter.ts
import { extendApp } from "@extgen/sdk/app";
import type { App } from "@modelcontextprotocol/ext-apps";
import * as z from "zod";

const output = z.object({ cups: z.number() });

export function counter(app: App, show: (text: string) => void) {
  const ext = extendApp(app, { output });
  ext.toolOutput.subscribe(({ cups }) => show(`Cups: ${cups}`));

  return async function add() {
    const { cups } = (await ext.callTool("cups.add", {}, { output })).structuredContent;
    show(`Cups: ${cups}`);
    if (ext.supports("modelContext")) await ext.openai.setContext(`Cups today: ${cups}`);
  };
}
