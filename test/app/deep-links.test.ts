import { buildDeepLink, parseDeepLink } from "@extgen/sdk/openai";
import fc from "fast-check";
import { expect, it } from "vitest";
import { hasUpstream, readUpstream } from "../support/upstream.js";

const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."/@?&=+%#. 2Fa".split("")) }),
);
const segment = text.filter((value) => !/^\.{0,2}$/.test(value));
const path = text.map((value) => `/${value.replaceAll("#", "")}`);
const base = { pluginId: "shop", toolName: "browse" };

it.each(["desktop", "ios", "web"])("round-trips any %s link, also through a URL parser", (platform) => {
  const parts = {
    pluginId: segment,
    toolName: segment,
    path,
    ...(platform !== "web" && { marketplace: segment }),
  };
  const targets = fc.record(parts, { requiredKeys: ["pluginId", "toolName"] });
  const property = fc.property(targets, (target) => {
    const link = buildDeepLink(target, platform);
    const url = new URL(link);
    expect(parseDeepLink(link)).toEqual({ platform, path: "/", ...target });
    expect(parseDeepLink(url.href)).toEqual(parseDeepLink(link));
    expect(url.searchParams.get("path")).toBe(target.path ?? null);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("writes each platform's form", () => {
  expect([
    buildDeepLink({ ...base, marketplace: "team" }, "desktop"),
    buildDeepLink({ ...base, toolName: "a/b" }, "ios"),
    buildDeepLink({ ...base, path: "/?q=a b" }, "web"),
  ]).toEqual([
    "codex://plugins/shop@team/app/browse",
    "chatgpt://plugins/shop/app/a%2Fb",
    "https://chatgpt.com/plugins/shop/app/browse?path=%2F%3Fq%3Da%20b",
  ]);
});

it("reads a query that URLSearchParams wrote, with other parameters", () => {
  const query = new URLSearchParams({ from: "mail", path: "/a b+c" });
  expect(parseDeepLink(`CODEX://plugins/shop/app/browse?${query.toString()}`).path).toBe("/a b+c");
});

it.each([
  [{ path: "cart" }, "desktop", { rule: "deep-link-path" }],
  [{ path: "/cart#top" }, "desktop", { rule: "deep-link-path" }],
  [{ toolName: ".." }, "web", { rule: "deep-link-encoding" }],
  [{ pluginId: undefined }, "web", { rule: "deep-link-encoding" }],
  [{ pluginId: "\uD800" }, "ios", { rule: "deep-link-encoding" }],
  [{ marketplace: "" }, "ios", { rule: "deep-link-marketplace" }],
  [{ marketplace: "team" }, "web", { rule: "deep-link-marketplace" }],
  [{}, "android", { code: "unsupported" }],
])("won't build %j for %s", (change, platform, error) => {
  expect(() => buildDeepLink({ ...base, ...change }, platform)).toThrow(expect.objectContaining(error));
});

it.each([
  ["https://chatgpt.com.example.com/plugins/a/app/b", "deep-link-encoding"],
  ["codex://plugins/a/app/b/c", "deep-link-encoding"],
  ["codex://plugins/a/app/%E0", "deep-link-encoding"],
  ["codex://plugins/a/app/b?path=/c?d=1&e=2", "deep-link-encoding"],
  ["codex://plugins/a/app/b?path=c", "deep-link-path"],
  ["codex://plugins/a/app/b?path=%2Fc%23d", "deep-link-path"],
  ["codex://plugins/a/app/b?path=%2Fc#d", "deep-link-path"],
  ["codex://plugins/a/app/b?path=%2Fc&path=%2Fd", "deep-link-path"],
  ["codex://plugins/a@/app/b", "deep-link-marketplace"],
])("won't parse %s", (link, rule) => {
  expect(() => parseDeepLink(link)).toThrow(expect.objectContaining({ rule }));
});

it.skipIf(!hasUpstream)("rebuilds the spec's own links", () => {
  const links = readUpstream("openai/current.md").match(/^codex:\S+/gm);
  expect(links).toHaveLength(2);
  for (const link of links) expect(buildDeepLink(parseDeepLink(link), "desktop")).toBe(link);
});
