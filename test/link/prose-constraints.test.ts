import * as openai from "@extgen/sdk/openai";
import { expect, test } from "vitest";

const options = [{ uri: "csv://a", name: "a" }];
const picker = (more) => ({ type: "resource", options, ...more });
const one = (input, more) => ({ type: "string", "x-openai-input": picker(input), ...more });
const many = (input, more) => ({
  type: "array",
  items: { type: "string" },
  "x-openai-input": picker(input),
  ...more,
});
const settings = (values) => ({
  schema: { type: "object", properties: { wrap: { type: "boolean", title: "Wrap" } } },
  values,
});
const choice = (src) => ({ const: "a", title: "A", "x-openai-thumbnail": { src } });
const block = (title) => ({
  role: "user",
  content: [{ type: "text", text: "", _meta: { "openai/group": { title } } }],
});

test.each([
  [
    "FileEntrypoint",
    { type: "file", extensions: [".csv"] },
    { type: "file", extensions: ["csv"] },
    ["extensions", 0],
  ],
  ["DeepLinkHostState", { url: "/rows?a=1" }, { url: "rows" }, ["url"]],
  ["DeepLinkHostState", { url: "/" }, { url: "/rows#top" }, ["url"]],
  ["SettingsReadResult", settings({ wrap: false }), settings({}), ["values", "wrap"]],
  ["ResourceWriteParams", { uri: "u", blob: "" }, { uri: "u", text: "", blob: "" }, undefined],
  ["FormField", one({}), one({ selection: "explicit" }), ["x-openai-input", "selection"]],
  ["FormField", one({}, { default: "csv://a" }), one({}, { default: "csv://b" }), ["default"]],
  [
    "FormField",
    many({}, { default: ["csv://a"] }),
    many({}, { default: ["csv://a", "csv://b"] }),
    ["default", 1],
  ],
  [
    "FormField",
    many({ selection: "implicit" }),
    many({ selection: "implicit" }, { default: ["csv://a"] }),
    undefined,
  ],
  [
    "FormOption",
    choice("data:image/png;base64,AAAA"),
    choice("http://example.com/a.png"),
    ["x-openai-thumbnail", "src"],
  ],
  ["MessageParams", block("Rows"), block(""), ["content", 0, "_meta", "openai/group", "title"]],
  ["MentionsCapability", { searchTool: "find" }, { searchTool: " " }, ["searchTool"]],
  [
    "OnboardingManifest",
    { onboardingSkill: "./a/SKILL.md" },
    { onboardingSkill: "/a/SKILL.md" },
    ["onboardingSkill"],
  ],
  ["OpenedFile", { path: "/data/a.csv" }, { path: "a.csv" }, ["path"]],
])("%s enforces what the prose asks: %j passes and %j fails", (type, good, bad, path) => {
  const check = Reflect.get(openai, `check${type}`);
  expect(check(good)).toEqual([]);
  expect(check(bad)[0]).toMatchObject(path ? { path } : { expected: expect.any(String) });
});
