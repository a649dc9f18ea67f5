import type {
  McpServer,
  RegisteredTool,
  ServerContext,
  StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { anyResult } from "./any-result.js";
import { gateOf, valueToAdvertise } from "./capabilities.js";
import type { Operation } from "./descriptors.js";
import { assertValid, ExtensionError } from "./errors.js";
import { serveRequest } from "./mcp-messages.js";
import { advertiser } from "./server-capabilities.js";
import { getClientInfo, requireClientCapability } from "./server-client.js";
import { rawSlot, valueAt } from "./slot-access.js";

export type Handler<Params, Result> = (params: Params, ctx: ServerContext) => Result | Promise<Result>;

/** What a server handles, it advertises. Returns the value of the capability. */
function advertiseFor(operation: Operation, server: McpServer): unknown {
  const gate = gateOf(operation, "server");
  if (!gate) return undefined;
  const value = valueToAdvertise(operation, gate, server.server.getCapabilities());
  if (value !== undefined) advertiser(gate)(server, value);
  return rawSlot(gate, server.server.getCapabilities());
}

export const requestHandler =
  <Params, Result>(operation: Operation<Params, Result>) =>
  (server: McpServer, handler: Handler<Params, Result>): void => {
    const { method, clientCapability } = operation;
    server.server.assertCanSetRequestHandler(method);
    advertiseFor(operation, server);
    server.server.setRequestHandler(method, { params: anyResult }, (params, ctx) => {
      const client = getClientInfo(server, ctx);
      // A legacy client without a session has no way to show its capabilities.
      if (clientCapability && client.capabilities !== undefined) {
        requireClientCapability(clientCapability, client, method);
      }
      const received = { params, request: ctx.mcpReq, protocolVersion: client.protocolVersion };
      return serveRequest(operation, received, (valid) => handler(valid, ctx));
    });
  };

export const notificationHandler =
  <Params>(operation: Operation<Params>) =>
  (server: McpServer, handler: (params: Params) => void | Promise<void>): void => {
    const { method, params: check } = operation;
    advertiseFor(operation, server);
    server.server.setNotificationHandler(method, { params: anyResult }, (params) =>
      handler(assertValid(check, params, `params of ${method}`, "invalid-params")),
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
    const name = valueAt(advertiseFor(operation, server), [field]);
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
