import type {
  McpServer,
  RegisteredTool,
  Result as McpResult,
  ServerContext,
  StandardSchemaV1,
  StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import type { Operation } from "./descriptors.js";
import { assertValid, ExtensionError } from "./errors.js";
import { getClientInfo } from "./server-client.js";
import { advertiser } from "./server-slots.js";
import { rawSlot, valueAt } from "./slot-access.js";
import { withoutPath } from "./standard-schema.js";
import { existsIn } from "./versions.js";

export type Handler<Params, Result> = (params: Params, ctx: ServerContext) => Result | Promise<Result>;

const methodNotFound = -32601;

const paramsSchema = <Params>(operation: Operation<Params>): StandardSchemaV1<Params> => ({
  "~standard": {
    version: 1,
    vendor: "extgen",
    validate(value) {
      const issues = operation.params(value);
      return issues.length > 0 ? { issues: issues.map(withoutPath) } : { value: value as Params };
    },
  },
});

/** What a server handles, it advertises. A capability that has required fields is the author's to fill in. */
function advertisedFor({ capability, method }: Operation, server: McpServer): unknown {
  if (capability?.carrier !== "server-capabilities") return undefined;
  const advertised = rawSlot(capability, server.server.getCapabilities());
  if (advertised !== undefined) return advertised;
  if (capability.check({}).length > 0) {
    const message = `Advertise the capability ${capability.path.join(".")} before serving its ${method}.`;
    throw new ExtensionError("invalid-declaration", message, { rule: "capability-required" });
  }
  advertiser(capability)(server, {});
  return {};
}

export const requestHandler =
  <Params, Result>(operation: Operation<Params, Result>) =>
  (server: McpServer, handler: Handler<Params, Result>): void => {
    const { method } = operation;
    server.server.assertCanSetRequestHandler(method);
    advertisedFor(operation, server);
    server.server.setRequestHandler(method, { params: paramsSchema(operation) }, async (params, ctx) => {
      const { protocolVersion } = getClientInfo(server, ctx);
      if (!existsIn(operation, protocolVersion)) {
        throw Object.assign(new Error(`MCP ${protocolVersion} has no ${method}`), { code: methodNotFound });
      }
      const result = (await handler(params, ctx)) ?? {};
      if (operation.result) assertValid(operation.result, result, `result of ${method}`, "invalid-result");
      return result as McpResult;
    });
  };

export const notificationHandler =
  <Params>(operation: Operation<Params>) =>
  (server: McpServer, handler: (params: Params) => void | Promise<void>): void => {
    advertisedFor(operation, server);
    server.server.setNotificationHandler(operation.method, { params: paramsSchema(operation) }, (params) =>
      handler(params),
    );
  };

/** What a tool's author may add to it. */
export type ToolDetails = Pick<
  RegisteredTool,
  "title" | "description" | "annotations" | "icons" | "scopeChallenge" | "_meta"
>;

/** Registers the tool that an advertised capability names. Its handler returns the structured content. */
export const toolRegistrar =
  <Params, Result>(
    operation: Operation<Params, Result>,
    inputSchema: StandardSchemaWithJSON<Params>,
    outputSchema?: StandardSchemaWithJSON,
  ) =>
  (
    server: McpServer,
    handler: Handler<Params, Result>,
    /** An `inputSchema` here replaces the spec's with a narrower one. */
    details: ToolDetails & { inputSchema?: StandardSchemaWithJSON<Params> } = {},
  ): RegisteredTool => {
    const field = operation.toolField ?? "";
    const name = valueAt(advertisedFor(operation, server), [field]);
    if (typeof name !== "string") {
      const message = `Advertise a capability whose ${field} names this tool before registering it.`;
      throw new ExtensionError("invalid-declaration", message, { rule: "capability-required" });
    }
    const config = {
      outputSchema,
      ...details,
      inputSchema: (details.inputSchema ?? inputSchema) as StandardSchemaWithJSON,
    };
    return server.registerTool(name, config, async (params, ctx) => ({
      content: [],
      structuredContent: await handler(params as Params, ctx),
    }));
  };
