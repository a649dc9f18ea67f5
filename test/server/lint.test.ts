import {
  lintForm,
  lintManifest,
  lintMentions,
  lintSettings,
  lintSettingsTools,
  lintTool,
  lintUiContents,
} from "@extgen/sdk/openai";
import { entrypointsOf, mentionToolOf } from "@extgen/sdk/openai-internal";
import { matchPattern } from "@extgen/sdk/patterns";
import fc from "fast-check";
import { expect, test } from "vitest";

const brief = (findings) => findings.map(({ severity, rule }) => `${severity} ${rule}`);
const tool = (entrypoints, inputSchema = { type: "object" }, ui = { resourceUri: "ui://a/b" }) => ({
  name: "t",
  inputSchema,
  _meta: { ui, "openai/ui": { entrypoints } },
});
const file = { type: "file", extensions: [".csv"] };

test.each([
  [tool([{ type: "global" }, file]), []],
  [tool([file], { required: ["file"] }), []],
  [tool([{ type: "thread" }], { required: ["id"] }), ["error entrypoint-arguments"]],
  [tool([file], { additionalProperties: false }), ["error entrypoint-arguments"]],
  [tool([{ type: "file", extensions: [".a", "text/csv"] }]), ["error file-extension-form"]],
  [tool([{ type: "file" }]), ["error valid-payload"]],
  [tool([{ type: "file", extensions: [] }]), ["warning file-extension-form"]],
  [tool([{ type: "global" }, file, { type: "global" }]), ["warning valid-payload"]],
  [tool("global"), ["error valid-payload"]],
  [tool([{ type: "global" }], {}, {}), ["error entrypoint-needs-app"]],
  [tool([{ type: "settings" }, { type: "global" }]), ["warning unknown-variant"]],
  [tool([], {}, { entrypoints: [{ type: "global" }] }), ["note unknown-variant"]],
])("tool %#", (listed, expected) => expect(brief(lintTool(listed))).toEqual(expected));

test("an unknown entrypoint doesn't hide the others", () => {
  expect(entrypointsOf(tool([{ type: "constructor" }, file]))).toEqual([file]);
});

test.each([
  [{ availableDisplayModes: ["inline"], other: 1 }, []],
  [{ availableDisplayModes: ["inline", "pip"] }, ["warning display-modes-known"]],
  [{ preferredDisplayMode: "pip" }, ["warning display-modes-known"]],
  [
    { availableDisplayModes: ["inline"], preferredDisplayMode: "fullscreen" },
    ["warning display-modes-known"],
  ],
  [{ availableDisplayModes: "inline" }, ["error valid-payload"]],
])("display modes %j", (modes, expected) => {
  expect(brief(lintUiContents({ uri: "ui://a/b", _meta: { "openai/ui": modes } }))).toEqual(expected);
});

const finder = { name: "find", annotations: { readOnlyHint: true }, _meta: { ui: { visibility: ["app"] } } };
const marked = { name: "old", _meta: { ...finder._meta, "openai/extensions": { "mentions/search": {} } } };
const mentions = (searchTool) => ({ extensions: { "openai/mentions": { searchTool } } });

test.each([
  [mentions("find"), [marked, finder], []],
  [{}, [finder], []],
  [mentions("gone"), [marked], ["error mention-tool-exists"]],
  [mentions(" "), [], ["error valid-payload"]],
  [mentions("find"), [{ name: "find" }], ["error mention-tool-read-only", "error mention-tool-visibility"]],
  [{}, [marked], ["warning mention-marker-deprecated"]],
])("mentions %#", (capabilities, tools, expected) =>
  expect(brief(lintMentions(capabilities, tools))).toEqual(expected),
);

test("the capability wins over the marker, in either place", () => {
  expect(mentionToolOf({ experimental: mentions("find").extensions }, [marked, finder])).toBe(finder);
  expect(mentionToolOf({}, [finder, marked])).toBe(marked);
});

const reader = {
  name: "r",
  annotations: { readOnlyHint: true },
  outputSchema: { properties: { schema: {}, values: {} } },
};

test.each([
  [[reader, { name: "u" }], []],
  [[reader], ["error settings-tools-exist"]],
  [
    [{ name: "r", inputSchema: { minProperties: 1 } }, { name: "u" }],
    ["error settings-read-tool", "warning settings-read-tool", "error settings-output-schema"],
  ],
  [
    [{ ...reader, outputSchema: { properties: { text: {} } } }, { name: "u" }],
    ["error settings-output-schema"],
  ],
  [[reader, { name: "u", inputSchema: { required: ["values"] } }], ["error settings-update-tool"]],
])("settings tools %#", (tools, expected) => {
  expect(
    brief(
      lintSettingsTools({ extensions: { "openai/settings": { readTool: "r", updateTool: "u" } } }, tools),
    ),
  ).toEqual(expected);
});

const settings = (values, ...items) => ({
  schema: { type: "object", properties: { on: { type: "boolean", title: "On" } } },
  values,
  layout: [{ kind: "group", title: "All", items }],
});

test.each([
  [settings({ on: true }, { kind: "property", property: "on" }, { kind: "tool", tool: "free" }), []],
  [settings({ on: true }, { kind: "tool", tool: "free", title: "Go" }), ["note settings-layout"]],
  [settings({}), ["error settings-values-complete"]],
  [settings({ on: "yes" }), ["error settings-values-complete"]],
  [settings({ on: true }, { kind: "property", property: "off" }), ["error settings-layout"]],
  [
    settings({ on: true }, { kind: "tool", tool: "gone" }, { kind: "tool", tool: "needy" }),
    ["error settings-layout", "error settings-layout"],
  ],
  [settings({ on: true }, { kind: "divider" }), ["warning unknown-variant"]],
  [{ values: {} }, ["error valid-payload"]],
])("settings %#", (result, expected) => {
  const tools = [{ name: "free" }, { name: "needy", inputSchema: { required: ["id"] } }];
  expect(brief(lintSettings(result, { tools }))).toEqual(expected);
});

const picker = (more = {}) => ({
  "x-openai-input": { type: "resource", options: [{ uri: "shop://a", name: "a" }], ...more },
});
const uris = { type: "array", items: { type: "string" } };
const pictured = (src) => ({
  type: "string",
  oneOf: [{ const: "a", title: "A", "x-openai-thumbnail": { src } }],
});

test.each([
  [{ ...uris, ...picker(), default: ["shop://a"] }, []],
  [pictured("data:image/png;base64,AAAA"), []],
  [pictured("data:image/png;base64,not base64"), ["error thumbnail-source"]],
  [pictured("https://"), ["error thumbnail-source"]],
  [pictured(`data:image/png;base64,${"A".repeat(8_000_000)}`), []],
  [pictured(`data:image/png;base64,${"A".repeat(8_000_000)}!`), ["error thumbnail-source"]],
  [pictured("http://example.org/a.png"), ["error thumbnail-source"]],
  [{ type: "string", ...picker({ selection: "explicit" }) }, ["error selection-multi-only"]],
  [{ ...uris, ...picker({ selection: "implicit" }), default: [] }, ["error implicit-no-default"]],
  [{ type: "string", ...picker({ userOptions: {} }), default: "shop://b" }, ["error default-among-options"]],
  [{ ...uris, ...picker(), default: ["shop://b"] }, ["error default-among-options"]],
  [{ type: "object" }, ["error form-supported"]],
  [{ type: "string", pattern: "(?=a)" }, []],
  [{ type: "string", pattern: "(a)\\1" }, ["note form-supported"]],
  [{ type: "integer", maximum: 1, default: 2 }, ["warning form-answer-valid"]],
  [
    { type: "string", pattern: "^a", "x-openai-suggestions": [{ const: "b", title: "B" }] },
    ["warning form-answer-valid"],
  ],
])("form field %#", (field, expected) => {
  expect(brief(lintForm({ type: "object", properties: { field } }, { matchPattern }))).toEqual(expected);
});

test.each(["../s.md", "a/../../s.md", "/s.md", "C:\\s.md", "a\\..\\..\\s.md", "https://example.org/s.md"])(
  "the skill %s is outside",
  (onboardingSkill) => {
    expect(brief(lintManifest({ extensions: { "com.openai": { onboardingSkill } } }))).toEqual([
      "error onboarding-skill",
    ]);
  },
);

test("junk anywhere gives findings and never throws", () => {
  const form = {
    type: "object",
    properties: { a: { ...uris, ...picker() }, b: pictured("https://example.org/a") },
    required: ["a"],
  };
  const seeds = [
    tool([file]),
    settings({ on: true }, { kind: "tool", tool: "r" }),
    form,
    finder,
    marked,
    reader,
  ];
  const spoil = (value, steps, junk) => {
    const keys = typeof value === "object" ? Object.keys(value) : [];
    if (steps.length === 0 || keys.length === 0) return junk;
    const key = keys[steps[0] % keys.length];
    return Object.assign(structuredClone(value), { [key]: spoil(value[key], steps.slice(1), junk) });
  };
  const property = fc.property(
    fc.constantFrom(...seeds),
    fc.array(fc.nat(), { maxLength: 6 }),
    fc.jsonValue({ maxDepth: 1 }),
    (seed, steps, junk) => {
      const value = spoil(seed, steps, junk);
      const findings = [lintTool, lintUiContents, lintForm, lintSettings, lintManifest].flatMap((lint) =>
        lint(value),
      );
      findings.push(...lintMentions(mentions("find"), [value]), ...lintSettingsTools(value, [value]));
      return findings.length > 0 && findings.every(({ message, fix }) => message && fix);
    },
  );
  fc.assert(property, { seed: 11, numRuns: 1500 });
});
