import { app, askingFor, failed, page, serverOf, settingsCapability, structured, tool } from "./servers.js";

const needsId = { inputSchema: { type: "object", required: ["id"] } };
const ui = (value) => ({ _meta: { ui: value } });
const global = [{ type: "global" }];
const marker = { "openai/extensions": { "mentions/search": {} } };

/** Breaks one rule with each tool, resource and capability. */
export const wrongServer = () =>
  serverOf({
    name: "wrong",
    pageSize: 1,
    capabilities: (era) => ({
      extensions: {
        ...settingsCapability,
        "openai/mentions": { searchTool: era === "modern" ? "search" : "old" },
      },
    }),
    tools: [
      tool("homeless", { _meta: { "openai/ui": { entrypoints: global } } }),
      app("demanding", { entrypoints: global, ...needsId }),
      app("dotless", { entrypoints: [{ type: "file", extensions: ["csv"] }] }),
      app("inventive", { entrypoints: [{ type: "settings" }] }),
      app("pip"),
      tool("flat", { _meta: { "ui/resourceUri": "ui://flat" } }),
      app("hidden", { ui: { visibility: ["model"] } }),
      app("untitled", { title: undefined }),
      ...["twice", "plain", "huge", "insecure", "many", "camera", "listed", "commented"].map((name) =>
        app(name),
      ),
      ...["failing", "verbose", "presumptuous"].map((name) => app(name)),
      tool("read"),
      tool("update", { ...needsId, ...ui({ visibility: ["model"] }) }),
      tool("search", { annotations: {} }),
      app("stranded", { ui: { visibility: ["app"] } }),
      ...Array.from({ length: 11 }, (_, index) => tool(`filler${index}`)),
    ],
    items: {
      "ui://pip": { _meta: { "openai/ui": { availableDisplayModes: ["pip"] } } },
      "ui://twice": [{}, {}],
      "ui://plain": { mimeType: "text/html" },
      "ui://huge": { text: page.padEnd(786_433) },
      "ui://insecure": ui({ csp: { connectDomains: ["http://api.example"] } }),
      "ui://many": ui({ csp: { connectDomains: Array(17).fill("https://api.example") } }),
      "ui://camera": ui({ permissions: { camera: {} } }),
      "ui://commented": { text: `<!-- hello -->${page}` },
    },
    listed: [
      { uri: "ui://listed", name: "listed", ...ui({ csp: { connectDomains: ["https://api.example"] } }) },
    ],
    results: {
      failing: failed("No database."),
      verbose: structured({ rows: "x".repeat(1024 * 1024) }),
      presumptuous: { content: [], _meta: { "openwork/mcpApp": {} } },
      search: structured({ items: [{ type: "text", text: "no link" }] }),
      read: structured({
        schema: { type: "object", properties: { size: { type: "integer", title: "Size", maximum: 3 } } },
        values: { size: 4 },
        layout: [{ kind: "group", title: "All", items: [{ kind: "property", property: "colour" }] }],
      }),
    },
  });

/** A server has one capability of each kind, so the other ways to get them wrong need servers of their own. */
export const otherWrongServers = () => [
  serverOf({
    capabilities: { extensions: { ...settingsCapability, "openai/mentions": { searchTool: "gone" } } },
    tools: [tool("update")],
  }),
  serverOf({
    capabilities: { experimental: settingsCapability },
    tools: [
      tool("read", { annotations: {}, outputSchema: { type: "object" } }),
      tool("update"),
      tool("search", { _meta: { ...marker, ui: { visibility: ["app"] } } }),
    ],
    results: { search: structured({ items: [] }) },
  }),
];

const uri = { type: "string", format: "uri" };
const picker = (more) => ({ "x-openai-input": { type: "resource", options: [], ...more } });
const thumbnail = { "x-openai-thumbnail": { src: "http://img.example/a.png" } };

/** By the rule that each breaks. All of them also ignore what the client advertises. */
export const wrongForms = {
  "thumbnail-source": askingFor({ type: "string", oneOf: [{ const: "a", title: "A", ...thumbnail }] }),
  "selection-multi-only": askingFor({ ...uri, ...picker({ selection: "explicit" }) }),
  "implicit-no-default": askingFor({
    type: "array",
    items: uri,
    default: [],
    ...picker({ selection: "implicit" }),
  }),
  "default-among-options": askingFor({ ...uri, default: "a://b", ...picker() }),
  "form-supported": askingFor({ type: "object" }),
  "form-empty-core-schema": askingFor(uri, { other: { type: "string" } }),
};
