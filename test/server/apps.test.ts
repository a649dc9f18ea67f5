import { limits } from "@extgen/sdk/openwork";
import { extendServer } from "@extgen/sdk/server";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { connect, eras, json, newServer, serverWith, textOf, thrownBy, valueOf } from "./support/connect.js";

const html = "<!doctype html><html></html>";
const uri = "ui://garden/plan";
const icons = [{ src: "https://example.org/leaf.svg" }];
const csv = { type: "file", extensions: [".csv"] };
const file = { name: "beds.csv", resourceUri: "host://1" };

const garden = serverWith((ext) => {
  const csp = { connectDomains: ["https://example.org"] };
  const ui = ext.registerUi({ uri, html, csp, displayModes: { preferredDisplayMode: "inline" } });
  const _meta = { "openai/ui": { quickAction: true }, "acme/x": 1 };
  ext.registerEntrypoint(
    "plan",
    { ui, title: "Plan", icons, entrypoints: [{ type: "global" }], _meta },
    json,
  );
  ext.registerEntrypoint("sheet", { ui, entrypoints: [csv] }, json);
  ext.registerEntrypoint("both", { ui, entrypoints: [{ type: "thread" }, csv] }, json);
  ext.registerAppTool("water", { visibility: ["app"], inputSchema: z.object({ bed: z.number() }) }, json);
  ext.registerMentions({
    search: (query) => [{ uri: query ? `garden://${query}` : undefined, name: query }],
  });
});

describe.each(
  eras.flatMap((era) => [
    [era, "memory"],
    [era, "http"],
  ]),
)("%s over %s", (era, via) => {
  test("a client with no UI extension sees the app, its title, icons and entrypoints", async () => {
    const { client } = await connect(garden, { era, via });
    const [plan] = (await client.listTools()).tools;
    expect(plan).toMatchObject({ title: "Plan", icons });
    expect(plan._meta).toEqual({
      ui: { resourceUri: uri },
      "openai/ui": { quickAction: true, entrypoints: [{ type: "global" }] },
      "acme/x": 1,
    });
    const _meta = {
      ui: { csp: { connectDomains: ["https://example.org"] } },
      "openai/ui": { preferredDisplayMode: "inline" },
    };
    expect((await client.readResource({ uri })).contents).toEqual([
      { uri, mimeType: "text/html;profile=mcp-app", text: html, _meta },
    ]);
    expect((await client.listResources()).resources).toMatchObject([{ uri, _meta }]);
  });

  test("each entrypoint takes the arguments that it opens with", async () => {
    const { call } = await connect(garden, { era, via });
    for (const [name, args] of [
      ["plan", {}],
      ["sheet", { file }],
      ["both", {}],
      ["both", { file }],
      ["water", { bed: 1 }],
    ]) {
      expect(valueOf(await call(name, args))).toEqual(args);
    }
    expect(textOf(await call("sheet"))).toContain("file");
    expect(await call("both", { file: { ...file, resourceUri: " " } })).toMatchObject({ isError: true });
  });

  test("mentions are advertised where the version looks, and what the search returns is checked", async () => {
    const { client, call } = await connect(garden, { era, via });
    const advertised = { "openai/mentions": { searchTool: "mentions_search" } };
    const { extensions, experimental } = client.getServerCapabilities();
    expect({ extensions, experimental }).toEqual({
      extensions: advertised,
      experimental: era === "legacy" ? advertised : undefined,
    });
    expect((await client.listTools()).tools.at(-1)).toMatchObject({
      annotations: { readOnlyHint: true },
      _meta: { ui: { visibility: ["app"] } },
    });
    const found = await call("mentions_search", { query: "kale" });
    expect(found.structuredContent).toEqual({
      items: [{ type: "resource_link", uri: "garden://kale", name: "kale" }],
    });
    expect(textOf(await call("mentions_search", { query: "" }))).toContain("items.0.uri");
  });
});

const entry = (config) => (ext) =>
  ext.registerEntrypoint("t", { ui: uri, entrypoints: [{ type: "global" }], ...config }, json);
const resource = (config) => (ext) => ext.registerUi({ uri, html, ...config });
const mentions = (config) => (ext) => ext.registerMentions({ search: () => [], ...config });

test.each([
  ["file-extension-form", entry({ entrypoints: [{ type: "file", extensions: ["csv"] }] })],
  ["entrypoint-arguments", entry({ inputSchema: z.object({ id: z.string() }) })],
  ["entrypoint-needs-app", entry({ ui: undefined })],
  ["unknown-variant", entry({ entrypoints: [{ type: "globl" }] })],
  ["display-modes-known", resource({ displayModes: { availableDisplayModes: ["pip"] } })],
  ["mention-tool-read-only", mentions({ annotations: { readOnlyHint: false } })],
  ["mention-tool-visibility", mentions({ visibility: ["model"] })],
  [undefined, resource({ uri: "https://example.org" })],
  [undefined, entry({ outputSchema: z.object({ when: z.date() }) })],
  [undefined, (ext) => [mentions({})(ext), mentions({ name: "again" })(ext)]],
  [undefined, (_ext, server) => extendServer(server)],
])("registration %# is refused under the rule %s", (rule, register) => {
  expect(thrownBy(serverWith(register))).toMatchObject({ code: "invalid-declaration", rule });
});

test.each([
  ["openwork", resource({ permissions: { camera: {} } }), "permissions"],
  ["openwork-chat", resource({ html: "x".repeat(limits.maxResourceBytes + 1) }), "bytes"],
  ["openwork", resource({ html: () => html, csp: { connectDomains: ["wss://example.org"] } }), "wss:"],
  ["openwork", resource({ html: `<!-- built -->${html}` }), "before <html>"],
  ["openwork", entry({ visibility: ["model"] }), "visibility"],
  ["chatgpt-web", entry({ entrypoints: [csv] }), "chatgpt-web"],
  ["chatgpt-ios", mentions({}), "chatgpt-ios"],
])("%s would refuse registration %#, which is fine elsewhere", (host, register, cause) => {
  expect(thrownBy(serverWith(register, { hosts: [host] }))).toMatchObject({
    code: "host-would-refuse",
    message: expect.stringContaining(cause),
  });
  expect(serverWith(register, { hosts: ["chatgpt-desktop"] })).not.toThrow();
});

test("one entrypoint that works on a platform is enough", () => {
  expect(
    serverWith(entry({ entrypoints: [csv, { type: "thread" }] }), { hosts: ["chatgpt-web", "openwork"] }),
  ).not.toThrow();
});

test("a misspelt host is refused", () => {
  expect(() => extendServer(newServer(), { hosts: ["chatgpt-mac"] })).toThrow("chatgpt-desktop");
});

test("HTML from a function is checked when it is read", async () => {
  const large = resource({ html: async () => "x".repeat(limits.maxResourceBytes + 1) });
  const { client } = await connect(serverWith(large, { hosts: ["openwork"] }));
  await expect(client.readResource({ uri })).rejects.toThrow("bytes");
});

test.each([Buffer.from("<html></html>"), Promise.resolve("<html></html>"), undefined])(
  "a document that is %o is refused at registration",
  (html) => {
    const server = serverWith((ext) => ext.registerUi({ uri: "ui://a/b", html }));
    expect(thrownBy(server)).toMatchObject({ code: "invalid-declaration" });
  },
);

test("a tool that has passed is checked again when its schema or metadata differs", async () => {
  const declare = (config) =>
    serverWith((ext) =>
      ext.registerEntrypoint("again", { ui: "ui://a/b", entrypoints: [{ type: "global" }], ...config }, json),
    );
  declare({ inputSchema: z.object({}) })();
  expect(declare({ inputSchema: z.object({ id: z.string() }) })).toThrow('requires "id"');
  await (await connect(declare({}), { via: "http" })).call("again");
  expect(declare({ entrypoints: [{ type: "file", extensions: ["csv"] }] })).toThrow("no file extension");
});
