import { inputRequired, Server } from "@modelcontextprotocol/server";
import { wireServer } from "../../host/support/wire-server.js";

const mimeType = "text/html;profile=mcp-app";
export const page = "<!doctype html><html><body>Hello<script>connect()</script></body></html>";
export const readOnly = { readOnlyHint: true, destructiveHint: false, openWorldHint: false };

export const tool = (name, more = {}) => ({
  name,
  title: name,
  inputSchema: { type: "object" },
  annotations: readOnly,
  ...more,
});

/** A tool that opens the App at `ui://NAME`. */
export const app = (name, { ui = {}, entrypoints, ...more } = {}) =>
  tool(name, {
    _meta: {
      ui: { resourceUri: `ui://${name}`, ...ui },
      ...(entrypoints && { "openai/ui": { entrypoints } }),
    },
    ...more,
  });

export const structured = (structuredContent) => ({ content: [], structuredContent });
export const failed = (text) => ({ content: [{ type: "text", text }], isError: true });

export const settingsCapability = { "openai/settings": { readTool: "read", updateTool: "update" } };
export const outputSchema = { type: "object", properties: { schema: {}, values: {} } };
export const settings = {
  schema: { type: "object", properties: { dark: { type: "boolean", title: "Dark" } } },
  values: { dark: true },
};

/** A server whose one entrypoint asks for an extended form with this field, whoever the client is. */
export function askingFor(field, coreProperties = {}) {
  const _meta = { "openai/elicitation": { requestedSchema: { type: "object", properties: { field } } } };
  const params = {
    mode: "form",
    message: "Which?",
    requestedSchema: { type: "object", properties: coreProperties },
    _meta,
  };
  const asking = inputRequired({ inputRequests: { form: { method: "elicitation/create", params } } });
  return {
    tools: [app("a", { entrypoints: [{ type: "global" }] })],
    results: { a: ({ mcpReq }) => (mcpReq.inputResponses ? { content: [] } : asking) },
  };
}

const valueOf = (given, ...args) => (typeof given === "function" ? given(...args) : given);

/**
 * A server in both eras that says just what it is given, with none of our helpers. `items` holds, by
 * URI, what differs from a good content item, or the whole list. `calls` collects the tools that ran.
 */
export function serverOf(given) {
  const { tools = [], items = {}, listed = [], results = {}, capabilities = {} } = given;
  const { pageSize = Infinity, name = "fixture" } = given;
  const calls = [];
  const factory = ({ era }) => {
    const server = new Server(
      { name, version: "1.0.0" },
      { capabilities: { tools: {}, resources: {}, ...valueOf(capabilities, era) } },
    );
    server.setRequestHandler("tools/list", async ({ params }) => {
      const all = await valueOf(tools);
      const start = Number(params?.cursor ?? 0);
      const end = start + pageSize;
      return { tools: all.slice(start, end), ...(end < all.length && { nextCursor: String(end) }) };
    });
    server.setRequestHandler("resources/list", () => ({ resources: listed }));
    server.setRequestHandler("resources/read", async ({ params: { uri } }) => {
      const own = await valueOf(items[uri] ?? {});
      return { contents: [own].flat().map((item) => ({ uri, mimeType, text: page, ...item })) };
    });
    server.setRequestHandler("tools/call", ({ params }, context) => {
      calls.push([params.name, params.arguments]);
      return valueOf(Object.hasOwn(results, params.name) ? results[params.name] : { content: [] }, context);
    });
    return server;
  };
  return Object.assign(factory, { calls, given });
}

export const legacyOnly = (answers) => ({ transport: () => wireServer(answers).source.transport() });

export const rulesOf = ({ findings }, severity?) =>
  findings.filter((finding) => !severity || finding.severity === severity).map(({ rule }) => rule);

export function cellsOf({ grid, hosts }, name) {
  const { cells } = grid.find((row) => row.name === name);
  return hosts.flatMap((host) => cells[host] ?? []).join(" ");
}
