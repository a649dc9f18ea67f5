import {
  lintCatalogue,
  lintCsp,
  lintListedResource,
  lintResource,
  lintTransport,
} from "@extgen/sdk/openwork-rules";
import { describe, expect, test } from "vitest";
import { failure, openTally, startHost } from "../support/harness.js";
import { appUri, html, mimeType, tallyServer } from "../support/server.js";

const limit = 786_432;
const ui = (value) => ({ item: { _meta: { ui: value } } });
const connect = (...connectDomains) => ui({ csp: { connectDomains } });
const blob = (bytes) => ({ item: { text: undefined, blob: Buffer.alloc(bytes, "a").toString("base64") } });
const toolUi = (value) => ({ launchTool: { _meta: { ui: value } } });
const origins = (count) => Array(count).fill("https://example.com");

describe("checks at launch", () => {
  test.each([
    ["no resourceUri", { launchTool: { _meta: {} } }, "invalid_resource_uri", "ui-resource-uri", "missing"],
    [
      "an https resourceUri",
      toolUi({ resourceUri: "https://a.example" }),
      "invalid_resource_uri",
      "ui-resource-uri",
      "a.example",
    ],
    [
      "model-only visibility",
      toolUi({ resourceUri: appUri, visibility: ["model"] }),
      "tool_not_visible",
      "tool-visible-to-app",
      '["model"]',
    ],
    [
      "plain HTML",
      { item: { mimeType: "text/html" } },
      "invalid_resource_mime",
      "resource-mime-type",
      '"text/html"',
    ],
    [
      "a space in the type",
      { item: { mimeType: "text/html; profile=mcp-app" } },
      "invalid_resource_mime",
      "resource-mime-type",
      "; profile",
    ],
    [
      "one byte too many",
      { item: { text: `${"é".repeat(limit / 2)}a` } },
      "resource_too_large",
      "resource-size",
      "786,433",
    ],
    ["a blob too large", blob(limit + 1), "resource_too_large", "resource-size", "786,433"],
    [
      "one bad origin",
      connect("https://a.example", "http://b.example"),
      "invalid_resource_csp",
      "csp-origins",
      "http://b.example",
    ],
    ["17 equal origins", connect(...origins(17)), "invalid_resource_csp", "csp-count", "17 entries"],
    [
      "permissions",
      ui({ permissions: { camera: {} } }),
      "unsupported_resource_permissions",
      "no-permissions-or-domain",
      "permissions",
    ],
    [
      "a domain",
      ui({ domain: "a.example" }),
      "unsupported_resource_permissions",
      "no-permissions-or-domain",
      "a.example",
    ],
    [
      "a leading comment",
      { item: { text: `<!-- built -->${html}` } },
      "invalid_resource",
      "document-start",
      "built",
    ],
    [
      "an old doctype",
      { item: { text: '<!DOCTYPE html PUBLIC "x"><html></html>' } },
      "invalid_resource",
      "document-start",
      "PUBLIC",
    ],
    [
      "a comment before the head",
      { item: { text: "<html lang=en><!-- x --><head></head>" } },
      "invalid_resource",
      "document-start",
      "<!-- x -->",
    ],
    [
      "a script before the body",
      { item: { text: "<html><script></script><body>" } },
      "invalid_resource",
      "document-start",
      "<script>",
    ],
    [
      "a head that is only in a script",
      { item: { text: "<html><body><script>'<head>'</script>" } },
      "invalid_resource",
      "document-start",
      "<head",
    ],
    [
      "an item with another uri",
      { item: { uri: "ui://other" } },
      "invalid_resource",
      "one-content-item",
      "ui://other",
    ],
    [
      "a blob that is not UTF-8",
      { item: { text: undefined, blob: "/w==" } },
      "invalid_resource",
      "one-content-item",
      "UTF-8",
    ],
    [
      "an unknown audience",
      toolUi({ resourceUri: appUri, visibility: ["app", "user"] }),
      "tool_not_visible",
      "tool-visible-to-app",
      "unknown entry",
    ],
  ])("%s is refused, and the tool doesn't run", async (_, options, code, rule, measured) => {
    const { server, ran } = tallyServer(options);
    const host = startHost("openwork-chat", server);
    const error = await failure(host.launch("show"));
    expect(error).toMatchObject({ code, rule, message: expect.stringContaining(measured) });
    expect(host.violations).toMatchObject([{ rule, party: "server" }]);
    expect([ran("show"), host.views]).toEqual([0, []]);
  });

  test.each([0, 2])("%i content items are refused", async (count) => {
    const { server, state } = tallyServer();
    state.contents = Array(count).fill(state.contents[0]);
    const error = await failure(startHost("openwork-chat", server).launch("show"));
    expect(error).toMatchObject({ code: "invalid_resource", rule: "one-content-item" });
  });

  test("an item with another uri is skipped, with a warning", async () => {
    const { server, state } = tallyServer();
    state.contents.unshift({ uri: "ui://other", text: "other" });
    const host = startHost("openwork-chat", server);
    expect((await host.launch("show")).resource.html).toBe(html);
    expect(host.violations).toMatchObject([{ rule: "one-content-item", severity: "warning" }]);
  });

  test("a resource that the server lacks is refused, and so is a tool", async () => {
    const host = startHost("openwork-chat", tallyServer(toolUi({ resourceUri: "ui://gone" })).server);
    expect((await failure(host.launch("show"))).code).toBe("invalid_resource");
    expect(await failure(host.launch("shwo"))).toMatchObject({
      code: "tool_not_found",
      message: expect.stringContaining('"show"'),
    });
  });

  test.each([
    ["text at the limit", { item: { text: "é".repeat(limit / 2) } }, []],
    ["a blob at the limit", blob(limit), []],
    ["only the flat key", { launchTool: { _meta: { "ui/resourceUri": appUri } } }, ["ui-resource-uri"]],
    ["empty permissions", ui({ permissions: {} }), ["no-permissions-or-domain"]],
    ["a null CSP", ui({ csp: null }), ["csp-origins"]],
    [
      "a mark, a doctype and white space",
      { item: { text: "\uFEFF <!DOCTYPE HTML>\n<html>\n<head></head>" } },
      [],
    ],
    ["a header with no head", { item: { text: "<html> <body><header>" } }, []],
    ["a fragment", { item: { text: "<!-- built --><p>" } }, []],
    ["16 origins", connect(...origins(16)), []],
    ["app-only visibility", toolUi({ resourceUri: appUri, visibility: ["app"] }), []],
    ["a BOM and a doctype", { item: { text: `\uFEFF \n${html}` } }, []],
    ["a fragment", { item: { text: "<!-- no root --><p>hi</p>" } }, []],
    ["an upper-case type", { item: { mimeType: mimeType.toUpperCase() } }, ["resource-mime-type"]],
    ["a loopback origin", connect("http://localhost:3000"), ["csp-origins"]],
  ])("%s is accepted", async (_, server, warnings) => {
    const { host, view } = await openTally("chat", { server });
    expect(view.state).toBe("open");
    expect(host.violations).toMatchObject(warnings.map((rule) => ({ rule, severity: "warning" })));
  });

  test.each([
    [{ title: "A", annotations: { title: "B" } }, "A"],
    [{ title: undefined, annotations: { title: "B" } }, "B"],
    [{ title: undefined }, "show"],
  ])("the tool %o names its App %s", async (launchTool, name) => {
    expect((await openTally("chat", { server: { launchTool } })).view.title).toBe(name);
  });

  test.each([{}, { readOnlyHint: true, destructiveHint: true }])(
    "a launch tool with %o runs only on request",
    async (annotations) => {
      const { server, ran } = tallyServer({ launchTool: { annotations } });
      const host = startHost("openwork-dashboard", server);
      expect((await failure(host.launch("show", {}, { automatic: true }))).code).toBe(
        "tool_requires_approval",
      );
      expect(ran("show")).toBe(0);
      await host.launch("show");
      expect(ran("show")).toBe(1);
    },
  );
});

describe("the CSP", () => {
  test.each(["https://a.example", "https://a.example:8443", "https://*.a.example", "https://a.example/"])(
    "%s passes",
    (origin) => {
      expect(lintCsp(appUri, { resourceDomains: [origin] })).toEqual([]);
    },
  );

  test.each([
    "https://a.example/path",
    "https://a.example?q",
    "https://user@a.example",
    "https://a.example:99999",
    "https://a.example;script-src",
    "http://localhost.a.example",
    "wss://a.example",
    "a.example",
    "*",
    7,
  ])("%s is an error", (origin) => {
    expect(lintCsp(appUri, { baseUriDomains: [origin] })).toMatchObject([
      { rule: "csp-origins", severity: "error" },
    ]);
  });

  test("allows connections to connectDomains alone, and no eval", async () => {
    const csp = {
      connectDomains: ["https://*.api.example", "https://b.example:8443"],
      resourceDomains: ["https://cdn.example"],
    };
    const { view } = await openTally("chat", { server: ui({ csp }) });
    const urls = [
      "https://eu.api.example/a",
      "https://b.example:8443/",
      "https://api.example/",
      "https://b.example/",
      "http://eu.api.example/",
      "https://cdn.example/",
    ];
    expect(urls.filter((url) => view.allowsConnection(url))).toEqual(urls.slice(0, 2));
    expect(view.resource.contentSecurityPolicy).toContain("script-src 'unsafe-inline' https://cdn.example;");
  });

  test("on the resources/list entry only, it is reported and allows nothing", async () => {
    const listed = { _meta: { ui: { csp: { connectDomains: ["https://a.example"] } } } };
    const { view, host, state } = await openTally("chat", { server: { listed } });
    expect(view.allowsConnection("https://a.example/")).toBe(false);
    expect(view.resource.contentSecurityPolicy).toContain("connect-src 'none'");
    const [entry] = (await host.server.resources()).items;
    expect(lintListedResource(entry, state.contents)).toMatchObject([{ rule: "csp-on-content-item" }]);
    expect(lintListedResource(entry, [{ ...state.contents[0], ...listed }])).toEqual([]);
  });
});

describe("the checks alone", () => {
  test.each([null, 7, {}, { blob: "!" }, { text: "", mimeType, _meta: { ui: { csp: [] } } }])(
    "the item %o is an error, not a throw",
    (item) => {
      expect(
        lintResource(appUri, [{ uri: appUri, ...Object(item) }]).map(({ severity }) => severity),
      ).toEqual(["error"]);
    },
  );

  test("a local server is a note", () => {
    expect([lintTransport("http"), lintTransport("command")]).toMatchObject([
      [],
      [{ rule: "http-transport", severity: "note" }],
    ]);
  });

  test("the catalogue may have 2,048 tools on 32 pages", () => {
    const sizes = [
      { tools: 2048, pages: 32 },
      { tools: 2049, pages: 1 },
      { tools: 33, pages: 33 },
    ];
    expect(sizes.map((size) => lintCatalogue(size).length)).toEqual([0, 1, 1]);
  });
});
