import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { folderWith } from "../dev/support/preview.js";
import { ask, formOf, listPicker, picker, requestFor, resource } from "../host/chatgpt/form-support.js";
import { garden, link } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";

const dot = { src: "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7" };
const option = (name, more = {}) => ({ const: name, title: name.toUpperCase(), ...more });

async function withForm(properties, required, { protocol = "modern", ...options } = {}) {
  const request = requestFor(protocol, formOf(properties, required));
  const { server } = garden({ tools: { ask: { run: (_, context) => ask.run({ request }, context) } } });
  const ui = await openPreview({ server, protocol, ...options });
  return {
    ...ui,
    field: (name) => ui.dialog("Plan a bed").getByRole("group", { name, exact: true }),
    answer: async () => JSON.parse(await ui.page.locator(".call pre").last().textContent()),
  };
}

test.for(["modern", "legacy"])(
  "every kind of field gives its answer, on a %s connection",
  async (protocol) => {
    const folder = folderWith({ "seeds.txt": "", "photos/bed.png": "" });
    const north = resource("north", {
      "openai/thumbnail": dot,
      "openai/preview": { target: link },
    });
    const { page, choose, field, button, dialog, answer } = await withForm(
      {
        code: { type: "string", pattern: "^[0-9]+$" },
        width: { type: "number" },
        rows: { type: "integer", default: 2 },
        raised: { type: "boolean" },
        skipped: { type: "string", default: "to be emptied" },
        soil: { type: "string", enum: ["clay", "loam"] },
        edge: { type: "string", oneOf: [option("box", { "x-openai-thumbnail": dot }), option("none")] },
        pests: { type: "array", items: { anyOf: [option("slugs"), option("moles")] } },
        crop: { type: "string", "x-openai-suggestions": [option("leek")] },
        herbs: { type: "array", items: { type: "string", "x-openai-suggestions": [option("dill")] } },
        near: picker({ options: [north] }),
        shade: listPicker({ userOptions: { kind: "directory" } }),
        files: listPicker({ selection: "implicit", userOptions: { accept: ["image/*"] } }),
      },
      ["raised"],
      { protocol, folder },
    );
    await choose("Call as the model", "ask");
    await field("code").getByRole("textbox").fill("007");
    await field("width").getByRole("textbox").fill("wide");
    await field("skipped").getByRole("textbox").clear();
    await field("soil").getByLabel("loam").check();
    await field("edge").locator("img").click();
    await field("pests").getByLabel("MOLES").check();
    await button("LEEK").click();
    await field("herbs").getByRole("textbox").pressSequentially("sage");
    await button("DILL").click();
    await button("Preview north").click();
    await dialog("north").getByText("leeks").waitFor();
    await page.keyboard.press("Escape");
    await field("near").getByRole("radio").check();
    await field("shade").getByLabel("south").check();
    await button("Add a folder…").click();
    await field("shade").getByRole("combobox").selectOption("photos");
    await button("Add", field("shade")).click();
    await button("Remove north").click();
    await button("Add a file…").click();
    await button("Add", field("files")).click();
    await button("Submit").click();
    expect(await field("width").getByRole("alert").textContent()).toBe("Expected a number.");
    await field("width").getByRole("textbox").fill("1.5");
    await button("Submit").click();
    const south = resource("south").uri;
    expect(await answer()).toEqual({
      action: "accept",
      content: {
        code: "007",
        width: 1.5,
        rows: 2,
        raised: false,
        soil: "loam",
        edge: "box",
        pests: ["moles"],
        crop: "leek",
        herbs: ["sage", "dill"],
        near: north.uri,
        shade: [south, pathToFileURL(`${folder}/photos`).href],
        files: [south, pathToFileURL(`${folder}/photos/bed.png`).href],
      },
    });
  },
);

test("the keyboard alone opens, answers, declines and cancels a form, and the focus comes back", async () => {
  const { page, dialog, answer } = await withForm({ name: { type: "string" } }, ["name"]);
  const focused = () =>
    page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole("main").waitFor();
  for (let stops = 0; stops < 30 && (await focused()) !== "ask"; stops++) await press("Tab");
  const rounds = [
    [["Tab", "Tab", "a", "Enter"], { action: "accept", content: { name: "a" } }],
    [["Tab", "Tab", "Tab", "Enter"], { action: "decline" }],
    [["Escape"], { action: "cancel" }],
  ];
  for (const [keys, expected] of rounds) {
    await press("Enter");
    await dialog("Plan a bed").waitFor();
    await press(...keys);
    await eventually(answer).toEqual(expected);
    await eventually(focused).toBe("ask");
  }
});
