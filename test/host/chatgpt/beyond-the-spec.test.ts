import { fromJsonSchema } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { newApp } from "../support/harness.js";
import { asking, emptyForm, picker } from "./form-support.js";
import { launch, mount, reply, start, text, violationsOf } from "./support.js";

test("the desktop version passes OpenAI's gate, and can be set", async () => {
  const versionOn = async (options) => (await launch({}, options)).app.getHostVersion().version;
  expect([await versionOn({}), await versionOn({ hostVersion: "26.1.0" })]).toEqual([
    "26.928.20710",
    "26.1.0",
  ]);
});

test.each([
  ["desktop", [true, true, true]],
  ["web", [true, true, true]],
  ["ios", [true, false, false]],
  ["android", [true, false, false]],
])("%s takes a message, a draft and a new thread: %j", async (platform, taken) => {
  const { app } = await launch({}, { platform });
  const sent = [{ target: "active", send: true }, { send: false }, { target: "new" }].map((options) =>
    app.sendMessage({ role: "user", content: [text("hi")], _meta: { "openai/message": options } }).then(
      () => true,
      () => false,
    ),
  );
  expect(await Promise.all(sent)).toEqual(taken);
});

test.each([
  ["desktop", "library", {}, "/beds"],
  ["desktop", "missing", { isError: true }, undefined],
  ["web", "library", { isError: true }, undefined],
])("on %s, an App's codex:// link to %s gives %j", async (platform, tool, answer, deepLink) => {
  const { host, app } = await launch({}, { platform });
  expect(await app.openLink({ url: `codex://plugins/garden/app/${tool}?path=%2Fbeds` })).toEqual(answer);
  expect(host.views.at(-1).deepLink).toBe(deepLink);
});

describe("an App that declares only inline", () => {
  const inlineOnly = () => newApp({ availableDisplayModes: ["inline"] });

  test("is shown inline, though its resource prefers fullscreen", async () => {
    const { host } = start({ item: { _meta: { "openai/ui": { preferredDisplayMode: "fullscreen" } } } });
    const { app } = await mount(await host.launch("plan"), inlineOnly());
    expect([app.getHostContext().displayMode, host.violations]).toEqual(["inline", []]);
  });

  test("is a violation in an entrypoint, which is always fullscreen", async () => {
    const { host } = start();
    await mount(await host.openEntrypoint("library"), inlineOnly());
    expect(violationsOf(host)).toContain("app error declare-display-modes");
  });
});

describe("a shape that only OpenAI's SDK still has is read, with a warning", () => {
  const icon = { src: "https://example.com/a.png" };

  test.each([
    [picker({ type: "file" }), { control: "resource" }],
    [
      { type: "string", oneOf: [{ const: "a", title: "A", "x-openai-preview": icon }] },
      { choices: [{ thumbnail: icon }] },
    ],
    [
      { type: "integer", enum: [1, 2] },
      { control: "number", choices: [{ value: "1" }, { value: "2" }] },
    ],
  ])("the field %j", async (field, shown) => {
    const { host, show } = asking("modern");
    expect((await show({ field })).form.field("field")).toMatchObject(shown);
    expect(violationsOf(host)).toEqual(["server warning older-shape"]);
  });

  test("an integer enum takes only its numbers", async () => {
    const { form } = await asking("legacy").show({ n: { type: "integer", enum: [1, 2] } });
    expect([form.check({ n: 2 }).length, form.check({ n: 3 }).length]).toEqual([0, 1]);
  });

  test("a mention", async () => {
    const items = [{ type: "resource", resourceUri: "garden://north", title: "North", subtitle: "Leeks" }];
    const search = {
      annotations: { readOnlyHint: true },
      _meta: { ui: { visibility: ["app"] } },
      run: () => reply({ items }),
    };
    const { host } = start({
      tools: { search },
      capabilities: { extensions: { "openai/mentions": { searchTool: "search" } } },
    });
    expect(await host.searchMentions()).toEqual([
      { type: "resource_link", uri: "garden://north", name: "North", title: "North", description: "Leeks" },
    ]);
    expect(violationsOf(host)).toEqual(["server warning older-shape"]);
  });
});

test.each(["modern", "legacy"])(
  "an empty plain form is a confirmation, and no consent (%s)",
  async (protocol) => {
    const { host, send } = asking(protocol, { onForm: (form) => form.submit() });
    const params = { mode: "form", message: "Delete?", requestedSchema: emptyForm };
    expect((await send({ method: "elicitation/create", params })).action).toBe("accept");
    expect(violationsOf(host)).toEqual(["server warning empty-form-consent"]);
  },
);

test("a tool whose input has an array with no items gets a warning", async () => {
  const inputSchema = fromJsonSchema({ type: "object", properties: { beds: { type: "array" } } });
  const { host } = start({ tools: { sow: { inputSchema } } });
  await host.callTool("sow");
  expect(violationsOf(host)).toEqual(["server warning array-needs-items"]);
});
