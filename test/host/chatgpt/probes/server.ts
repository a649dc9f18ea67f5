import { type Params, valueAt, withSlot } from "@extgen/sdk/internal";
import { type Entrypoint, type Form, slots } from "@extgen/sdk/openai";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { fromJsonSchema, inputRequired, McpServer, type ServerContext } from "@modelcontextprotocol/server";

const resourceUri = "ui://probe/app.html";
const inputSchema = fromJsonSchema<Params>({ type: "object" });
const emptyForm = { type: "object", properties: {} } as const;

const entrypoints: Entrypoint[] = [
  { type: "global" },
  { type: "thread" },
  { type: "file", extensions: [".txt"] },
];

/** A plain official server that uses every extension. `show` has its App, and `ask` shows the form that it is given. */
export function probeServer(): McpServer {
  const server = new McpServer({ name: "probe", version: "1.0.0" });
  const values = { dark: false };
  const ui = { resourceUri, visibility: ["model", "app"] };
  const tool = (name: string, _meta: Params, run: (args: Params, context: ServerContext) => Params) =>
    server.registerTool(
      name,
      { inputSchema, annotations: { readOnlyHint: true }, _meta },
      (args, context) => ({
        content: [],
        structuredContent: run(args, context),
      }),
    );

  const item = { uri: resourceUri, mimeType: RESOURCE_MIME_TYPE, text: "<!doctype html>" };
  server.registerResource("app", resourceUri, {}, () => ({
    contents: [withSlot(slots.displayModes, item, { preferredDisplayMode: "fullscreen" })],
  }));
  tool("show", withSlot(slots.toolUi, { _meta: { ui } }, { entrypoints })._meta, (args) => args);
  tool("read", {}, () => ({
    schema: { type: "object", properties: { dark: { type: "boolean", title: "Dark" } } },
    values,
  }));
  tool("update", {}, ({ set }) => ({ values: Object.assign(values, set) }));
  tool("search", { ui: { visibility: ["app"] } }, ({ query }) => ({
    items: [{ type: "resource_link", uri: "probe://item", name: query }],
  }));
  server.registerTool("ask", { inputSchema }, ({ form }, { mcpReq }) => {
    const answer = valueAt(mcpReq.inputResponses, ["question"]);
    if (answer) return { content: [], structuredContent: { answer } };
    const empty = { message: "Probe", requestedSchema: emptyForm };
    const params = withSlot(slots.formRequest, empty, { requestedSchema: form as Form });
    return inputRequired({ inputRequests: { question: inputRequired.elicit(params) } });
  });
  const settings = withSlot(slots.settingsCapability, {}, { readTool: "read", updateTool: "update" });
  server.server.registerCapabilities(withSlot(slots.mentionsCapability, settings, { searchTool: "search" }));
  return server;
}
