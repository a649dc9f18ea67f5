import { afterEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { connected, ways } from "./harness.js";

afterEach(() => vi.unstubAllGlobals());

const double = {
  name: "double",
  description: "Doubles n",
  input: z.object({ n: z.number() }),
  execute: ({ n }) => n * 2,
};

function stubModelContext() {
  const tools = new Map();
  async function registerTool(tool, { signal }) {
    if (tools.has(tool.name)) throw new Error("Duplicate tool name");
    tools.set(tool.name, tool);
    signal.addEventListener("abort", () => tools.delete(tool.name));
  }
  vi.stubGlobal("document", { modelContext: { registerTool } });
  return tools;
}

it.each(ways)("offers a checked tool until it is withdrawn, through $way", async (way) => {
  const { ext } = await connected(way);
  await expect(ext.openai.registerTool(double)).rejects.toMatchObject({ code: "unsupported" });
  const tools = stubModelContext();
  expect(ext.supports("webMcp")).toBe(true);

  const withdraw = await ext.openai.registerTool(double);
  const tool = tools.get("double");
  expect(tool.inputSchema).toMatchObject({ type: "object", required: ["n"] });
  expect(await tool.execute({ n: 2 })).toBe(4);
  await expect(tool.execute({ n: "2" })).rejects.toMatchObject({
    code: "invalid-params",
    issues: [{ path: ["n"] }],
  });
  await expect(ext.openai.registerTool(double)).rejects.toMatchObject({
    code: "request-failed",
    cause: new Error("Duplicate tool name"),
  });
  withdraw();
  expect(tools.size).toBe(0);
});
