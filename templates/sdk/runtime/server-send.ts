import {
  type McpServer,
  PerRequestHTTPServerTransport,
  type RequestOptions,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { anyResult } from "./any-result.js";
import { gateOf, missingCapability } from "./capabilities.js";
import type { Operation } from "./descriptors.js";
import { ExtensionError } from "./errors.js";
import { notInVersion, reporterOf, resultOf, validMessage } from "./mcp-messages.js";
import type { SpecErrors } from "./rpc-error.js";
import { assertRemembered, getClientInfo } from "./server-client.js";
import { existsIn } from "./versions.js";

function assertSendable(operation: Operation, server: McpServer, ctx: ServerContext | undefined): void {
  const { method } = operation;
  const client = getClientInfo(server, ctx);
  const request = operation.kind === "request";
  const gated = gateOf(operation, "client") !== undefined;
  if (!existsIn(operation, client.protocolVersion) || (request && client.modern)) {
    throw notInVersion("server", operation, client.protocolVersion);
  }
  // Only a request says what a modern client can do, and over HTTP only a request leads back to it.
  if (!ctx && client.modern && (gated || server.server.transport instanceof PerRequestHTTPServerTransport)) {
    const message = `In MCP ${client.protocolVersion}, ${method} needs the context of one of the client's requests.`;
    throw new ExtensionError("unsupported", message);
  }
  if (request || gated || !ctx) assertRemembered(client, method);
  const missing = missingCapability(operation, "client", client.capabilities);
  if (missing) throw missing;
}

/** `ctx` is that of the request being served, if any: the message then travels with it and is cancelled with it. */
export const requestSender =
  <Params, Result>(operation: Operation<Params, Result>, errors: SpecErrors = {}) =>
  async (
    server: McpServer,
    ctx: ServerContext | undefined,
    params: Params,
    options?: RequestOptions,
  ): Promise<Result> => {
    assertSendable(operation, server, ctx);
    const request = validMessage(operation, params);
    const answer = ctx
      ? ctx.mcpReq.send(request, anyResult, { signal: ctx.mcpReq.signal, ...options })
      : server.server.request(request, anyResult, options);
    return resultOf(operation, answer, errors, reporterOf(server.server));
  };

export const notificationSender =
  <Params>(operation: Operation<Params>) =>
  async (server: McpServer, ctx: ServerContext | undefined, params: Params): Promise<void> => {
    assertSendable(operation, server, ctx);
    const notification = validMessage(operation, params);
    await (ctx ? ctx.mcpReq.notify(notification) : server.server.notification(notification));
  };
