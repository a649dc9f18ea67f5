import { describe, expect, test } from "vitest";
import { failure, rulesOf } from "../support/harness.js";
import { asking, formOf, listPicker, picker, requestFor, resource } from "./form-support.js";
import { eras, link, mount } from "./support.js";

const [north, south] = [resource("north").uri, resource("south").uri];
const picture = { src: "https://garden.example/leek.png" };
const leek = { const: "leek", title: "Leek", description: "Hardy." };
const kale = { const: "kale", title: "Kale" };
const pictured = (src) => ({ type: "string", oneOf: [{ ...leek, "x-openai-thumbnail": { src } }, kale] });
const faultsIn = (form, answers) => form.check(answers).map(({ path }) => path.join("."));
const ruleAgainst = (form, answers) =>
  failure(Promise.resolve().then(() => form.submit(answers))).then(({ rule }) => rule);

describe.each(eras)("on a %s connection", (protocol) => {
  const show = (properties, required) => asking(protocol).show(properties, required);

  test("numbers go out as numbers, and numeric text as it was typed", async () => {
    const exact = { type: "string", pattern: "^[\\d.]+$" };
    const { form, answer } = await show({ rows: { type: "integer" }, width: { type: "number" }, exact });
    expect(await ruleAgainst(form, { rows: "2" })).toBe("numeric-answers");
    expect(await ruleAgainst(form, { exact: 2 })).toBe("string-answers-preserved");
    expect(await ruleAgainst(form, { rows: 0.5 })).toBe("form-answer-valid");
    const content = { rows: 2, width: 0.5, exact: "009007199254740993.10" };
    form.submit(content);
    expect(await answer).toEqual({ action: "accept", content });
  });

  test("a number for a choice falls under the rule that the server helpers name", async () => {
    const { form } = await show({ rows: { type: "string", enum: ["1", "2"] } });
    expect(await ruleAgainst(form, { rows: 2 })).toBe("string-answers-preserved");
  });

  test("a pattern is enforced, in bounded time", async () => {
    const { form } = await show({ code: { type: "string", pattern: "^(x+)+$" } });
    expect([faultsIn(form, { code: "xx" }), faultsIn(form, { code: `${"x".repeat(40)}!` })]).toEqual([
      [],
      ["code"],
    ]);
  });

  test("one thumbnail makes a whole field images", async () => {
    const { form } = await show({
      crop: pictured(picture.src),
      crops: { type: "array", items: { anyOf: [leek, kale] } },
      size: { type: "string", enum: ["s", "l"], enumNames: ["Small", "Large"] },
    });
    expect(form.fields).toMatchObject([
      {
        control: "choice",
        showsImages: true,
        choices: [{ value: "leek", description: "Hardy.", thumbnail: picture }, { thumbnail: undefined }],
      },
      {
        control: "choice",
        multiple: true,
        showsImages: false,
        choices: [{ title: "Leek" }, { title: "Kale" }],
      },
      {
        control: "choice",
        choices: [
          { value: "s", title: "Small" },
          { value: "l", title: "Large" },
        ],
      },
    ]);
    expect(faultsIn(form, { crop: "yam", crops: ["kale", "yam"] })).toEqual(["crop", "crops.1"]);
  });

  test("suggestions arrive whole, beside free text under the same constraints", async () => {
    const crop = {
      type: "string",
      pattern: "^[a-z]+$",
      "x-openai-suggestions": [leek, { ...kale, const: "Kale" }],
    };
    const { form, answer } = await show({ crop, crops: { type: "array", items: crop } });
    const shown = { control: "text", choices: [{ title: "Leek", description: "Hardy." }, { title: "Kale" }] };
    expect(form.fields).toMatchObject([shown, shown]);
    expect(form.field("crop").schema).toEqual(crop);
    expect(faultsIn(form, { crop: "Kale", crops: ["leek", "Yam"] })).toEqual(["crop", "crops.1"]);
    form.submit({ crop: "yam", crops: ["leek", "yam"] });
    expect((await answer).content).toEqual({ crop: "yam", crops: ["leek", "yam"] });
  });

  test("an explicit picker submits what is selected among its options, and takes no upload", async () => {
    const { form, answer } = await show({
      one: picker(),
      many: { ...listPicker(), default: [south] },
      none: listPicker(),
    });
    expect(form.fields.map(({ control, selection, upload }) => [control, selection, upload])).toEqual([
      ["resource", undefined, undefined],
      ["resource", "explicit", undefined],
      ["resource", "explicit", undefined],
    ]);
    expect(() => form.upload("one", "/plans/a.csv")).toThrow("no upload input");
    expect(faultsIn(form, { one: [north], many: ["file:///plans/a.csv"] })).toEqual(["one", "many.0"]);
    form.submit({ one: north });
    expect((await answer).content).toEqual({ one: north, many: [south] });
  });

  test("an implicit picker submits all that remains, and takes any file", async () => {
    const implicit = listPicker({ selection: "implicit" });
    const { form, answer } = await show({ untouched: implicit, edited: implicit });
    expect(form.field("edited").upload).toEqual({ kind: "file" });
    form.submit({ edited: [south, form.upload("edited", "/plans/kål #1.xyz")] });
    expect((await answer).content).toEqual({
      untouched: [north, south],
      edited: [south, "file:///plans/k%C3%A5l%20%231.xyz"],
    });
  });

  test("a preview reads a resource, or opens an App that closes with the form", async () => {
    const preview = (target) => ({ "openai/preview": { target } });
    const options = [
      resource("a", { "openai/thumbnail": picture, ...preview(link) }),
      resource("b", preview({ type: "mcp_app_tool", name: "plan" })),
      resource("c", preview({ type: "mcp_app_tool", name: "plan", arguments: { bed: "c" } })),
      resource("d"),
    ];
    const { host, show, argumentsOf } = asking(protocol);
    const { form, answer } = await show({ bed: picker({ options }) });
    const open = (index) => form.preview("bed", options[index].uri);
    expect(form.field("bed").choices.map(({ thumbnail }) => thumbnail)).toEqual([picture, ...Array(3)]);
    expect((await open(0)).contents[0].text).toBe('"leeks"');
    const { view } = await mount((await open(1)).view);
    await open(2);
    expect([view.origin, argumentsOf("plan")]).toEqual(["preview", [{}, { bed: "c" }]]);
    expect((await failure(open(3))).code).toBe("not-found");
    form.cancel();
    await answer;
    await expect.poll(() => host.views).toEqual([]);
  });

  test.each([
    ["thumbnail-source", pictured("http://garden.example/leek.png")],
    ["selection-multi-only", picker({ selection: "explicit" })],
    ["default-among-options", { ...picker(), default: "garden://beds/west" }],
    ["implicit-no-default", { ...listPicker({ selection: "implicit" }), default: [north] }],
  ])("a field that breaks %s refuses the form", async (rule, field) => {
    const { host, send } = asking(protocol);
    expect(await send(requestFor(protocol, formOf({ field })))).toContain("Unsupported form");
    expect(new Set(rulesOf(host))).toEqual(new Set([rule]));
  });
});

test.each([
  [{ accept: [".CSV"] }, "/plans/a.csv", "file:///plans/a.csv"],
  [{ accept: [".csv"] }, "/plans/a.csv.txt", undefined],
  [{ accept: ["text/csv"] }, "C:\\plans\\a.csv", "file:///C:/plans/a.csv"],
  [{ accept: [".csv", "image/*"] }, "/plans/a.PNG", "file:///plans/a.PNG"],
  [{ accept: ["image/*"] }, "/plans/a", undefined],
  [{ kind: "directory" }, "/plans", "file:///plans"],
  [{}, "plans/a.csv", undefined],
])("with %j the user's %s becomes %s", async (userOptions, path, uri) => {
  const { form } = await asking("modern").show({ bed: picker({ userOptions }) });
  expect(
    await Promise.resolve()
      .then(() => form.upload("bed", path))
      .catch(() => undefined),
  ).toBe(uri);
  expect(faultsIn(form, { bed: uri ?? north })).toEqual([]);
});

test("an answer can't hold a file that the picker would not take, or a field that the form lacks", async () => {
  const { form } = await asking("modern").show({ bed: picker({ userOptions: { accept: [".csv"] } }) });
  expect(faultsIn(form, { bed: "file:///plans/a.txt", toString: "x" })).toEqual(["bed", "toString"]);
});

test("a field keeps its default unless it is emptied, whatever its name", async () => {
  const field = { type: "boolean", default: true };
  const { form, answer } = await asking("modern").show({ constructor: field, emptied: field });
  form.submit({ emptied: undefined });
  expect((await answer).content).toEqual({ constructor: true });
});

test("a malformed picture or preview on a resource costs only itself", async () => {
  const options = [resource("a", { "openai/thumbnail": 7, "openai/preview": { target: { type: "video" } } })];
  const { host, show } = asking("modern");
  const { form } = await show({ bed: picker({ options }) });
  expect(form.field("bed").choices).toEqual([{ value: options[0].uri, title: "a" }]);
  expect(new Set(host.violations.map(({ severity }) => severity))).toEqual(new Set(["warning"]));
});
