import { describe, expect, test } from "vitest";
import { failure, rulesOf } from "../support/harness.js";
import { eras, link, reply, start, violationsOf } from "./support.js";

const capabilities = { extensions: { "openai/mentions": { searchTool: "find" } } };
const beds = [link, { ...link, uri: "garden://beds/south", name: "south" }];
const find = {
  annotations: { readOnlyHint: true },
  _meta: { ui: { visibility: ["app"] } },
  run: ({ query }) => reply({ items: beds.filter(({ name }) => name.includes(query)) }),
};
const marked = { ...find, _meta: { ...find._meta, "openai/extensions": { "mentions/search": {} } } };

describe.each(eras)("on a %s connection", (protocol) => {
  test("the user searches, picks an item and sends it", async () => {
    const { host, argumentsOf } = start({ capabilities, tools: { find } }, { protocol });
    expect(await host.searchMentions()).toEqual(beds);
    await host.mention("sou");
    expect(host.thread.draft).toMatchObject([{ kind: "item", label: "south" }]);
    expect(host.thread.submit().content).toEqual([beds[1]]);
    expect([argumentsOf("find"), host.violations]).toEqual([[{ query: "" }, { query: "sou" }], []]);
    expect((await failure(host.mention("west"))).code).toBe("not-found");
  });

  test("the deprecated marker counts, with a warning, only without the capability", async () => {
    const old = start({ tools: { marked } }, { protocol });
    expect(await old.host.searchMentions("n")).toEqual([link]);
    expect(violationsOf(old.host)).toEqual(["server warning mention-marker-deprecated"]);
    const both = start({ capabilities, tools: { marked, find } }, { protocol });
    await both.host.searchMentions();
    expect([both.calls.map(({ name }) => name), both.host.violations]).toEqual([["find"], []]);
  });
});

test.each([
  ["mention-tool-read-only", { annotations: {} }],
  ["mention-tool-visibility", { _meta: {} }],
  ["valid-payload", { run: () => reply({ items: [null, ...beds, { type: "resource", title: "odd" }] }) }],
])("a search that breaks %s still gives its items", async (rule, change) => {
  const { host } = start({ capabilities, tools: { find: { ...find, ...change } } });
  expect([await host.searchMentions(), [...new Set(rulesOf(host))]]).toEqual([beds, [rule]]);
});

test.each([
  ["no-mentions", [], {}],
  ["no-mentions", ["mention-tool-exists"], { capabilities, tools: { marked } }],
  [
    "no-mentions",
    ["valid-payload"],
    { capabilities: { extensions: { "openai/mentions": { searchTool: " " } } } },
  ],
  ["invalid-result", ["valid-payload"], { capabilities, tools: { find: { ...find, run: () => reply({}) } } }],
])("a search fails with %s, breaking %j", async (code, rules, server) => {
  const { host } = start(server);
  expect([(await failure(host.searchMentions())).code, rulesOf(host)]).toEqual([code, rules]);
});
