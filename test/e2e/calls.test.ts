import { fromJsonSchema } from "@modelcontextprotocol/server";
import { expect } from "vitest";
import { z } from "zod";
import { garden, image, text } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, plainApp } from "./support/plain-app.js";

async function withTool(sow, options = {}) {
  const served = garden({ item: { text: plainApp() }, tools: { sow } });
  const ui = await openPreview({ server: served.server, ...options });
  return {
    ...ui,
    sow: () => ui.choose("Call as the model", "sow"),
    field: (name) => ui.dialog("sow").getByRole("group", { name, exact: true }),
    calls: () => served.argumentsOf("sow"),
  };
}

test("arguments are fields, refuse a number that would change, and have a JSON view that names a stray key", async () => {
  const inputSchema = z.object({
    crop: z.string(),
    count: z.number().optional(),
    depth: z.literal([1, 2]).optional(),
    bed: z.object({ row: z.number() }).optional(),
  });
  const { page, sow, field, button, calls } = await withTool({ inputSchema });
  await sow();
  await button("Call").click();
  await field("crop").getByText("This needs a value.").waitFor();
  await field("crop").getByRole("textbox").fill("leek");
  await field("count").getByRole("textbox").fill("9007199254740993");
  await field("depth").getByLabel("2").check();
  await field("bed").getByRole("textbox").fill('{ "rwo": 4 }');
  await page.getByText('in bed it has no "rwo" (it has row)').waitFor();
  await field("bed").getByRole("textbox").fill('{ "row": 4 }');
  await button("Call").click();
  await field("count").getByText("would be sent as 9007199254740992").waitFor();
  await field("count").getByRole("textbox").fill("3");
  await button("Call").click();
  const args = { crop: "leek", count: 3, depth: 2, bed: { row: 4 } };
  await eventually(calls).toEqual([args]);

  await sow();
  await button("Edit as JSON").click();
  const json = page.getByLabel("Arguments, as JSON");
  expect(JSON.parse(await json.inputValue())).toEqual(args);
  await json.fill('{ "crop": "a", "cuont": 1 }');
  await page.getByText('it has no "cuont"').waitFor();
  expect(await button("Edit as fields").isDisabled()).toBe(true);
  await json.fill('{ "crop": "kale" }');
  await button("Edit as fields").click();
  expect(await field("crop").getByRole("textbox").inputValue()).toBe("kale");
});

test("a union schema gets a sheet with a choice of shapes", async () => {
  const arm = (by, more) => ({ properties: { by: { const: by }, ...more }, required: ["by"] });
  const oneOf = [arm("name", { name: { type: "string" } }), arm("row", { row: { type: "integer" } })];
  const { page, sow, field, calls } = await withTool({
    inputSchema: fromJsonSchema({ type: "object", oneOf }),
  });
  await sow();
  await page.getByLabel("Shape of the arguments").selectOption({ label: "by: row" });
  await field("row").getByRole("textbox").fill("4");
  await page.keyboard.press("Enter");
  await eventually(calls).toEqual([{ by: "row", row: 4 }]);
});

test("a result shows all of its parts, and its line in the log is whole", async () => {
  const result = { content: [text("Sown"), image], structuredContent: { notes: "n".repeat(30_000) } };
  const { page, sow, logged } = await withTool({ run: () => result });
  await sow();
  const card = page.getByRole("article", { name: "Result of sow" });
  await card.locator("img").waitFor({ state: "attached" });
  const [words, structured] = await card.locator("pre").allTextContents();
  expect([words, JSON.parse(structured)]).toEqual(["Sown", result.structuredContent]);
  await logged("tools/call result").click();
  expect(JSON.parse(await page.locator(".log pre").textContent())).toMatchObject(result);
});

test("a call that takes too long names its tool, the limit and --timeout", async () => {
  const { page, app, sow, choose } = await withTool({ run: () => new Promise(() => {}) }, { timeout: 2000 });
  const explanation = /"sow" within 2 s.*--timeout/;
  await choose("Call as the model", "plan");
  await Promise.all([callFrom(app, "tools/call", { name: "sow" }), sow()]);
  for (const name of ["plan", "Result of sow"])
    await page.getByRole("article", { name }).getByText(explanation).waitFor();
});

test("a tool runs once for a double click, and once however often it is pressed while it runs", async () => {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const { page, sow, button, calls, preview } = await withTool({ run: () => finished });
  await button("water").dblclick({ delay: 150 });
  await sow();
  await sow();
  finish({ content: [text("Sown")] });
  await page.getByText("Sown", { exact: true }).waitFor();
  expect(calls()).toHaveLength(1);
  expect(preview.host.log.entries({ kind: "request", method: "tools/call" })).toHaveLength(2);
});
