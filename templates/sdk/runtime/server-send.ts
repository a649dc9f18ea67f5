import type { McpServer, RequestOptions, ServerContext } from "@modelcontextprotocol/server";
import { anyResult } from "./any-result.js";
import type { Operation } from "./descriptors.js";
import { assertValid, ExtensionError } from "./errors.js";
import { assertRemembered, type ClientView, getClientInfo } from "./server-client.js";
import { readSlot } from "./slot-access.js";
import { existsIn } from "./versions.js";

function messageFor<Params>(operation: Operation<Params>, client: ClientView, params: Params) {
  const { method, capability } = operation;
  const request = operation.kind === "request";
  const gate = capability?.carrier === "client-capabilities" ? capability : undefined;
  if (!existsIn(operation, client.protocolVersion) || (request && client.modern)) {
    throw new ExtensionError(
      "unsupported",
      `A server can't send ${method} in MCP ${client.protocolVersion}.`,
    );
  }
  if (request || gate) assertRemembered(client, method);
  if (gate && readSlot(gate, client.capabilities) === undefined) {
    const message = `${method} needs the client capability ${gate.path.join(".")}, which this client lacks.`;
    throw new ExtensionError("unsupported", message, { rule: "capability-required" });
  }
  return {
    method,
    params: assertValid(operation.params, params, `params of ${method}`, "invalid-params") as Record<
      string,
      unknown
    >,
  };
}

/** `ctx` is that of the request being served, if any: the message then travels with it and is cancelled with it. */
export const requestSender =
  <Params, Result>(operation: Operation<Params, Result>) =>
  async (
    server: McpServer,
    ctx: ServerContext | undefined,
    params: Params,
    options?: RequestOptions,
  ): Promise<Result> => {
    const request = messageFor(operation, getClientInfo(server, ctx), params);
    const result = await (ctx
      ? ctx.mcpReq.send(request, anyResult, { signal: ctx.mcpReq.signal, ...options })
      : server.server.request(request, anyResult, options));
    if (!operation.result) return result as Result;
    return assertValid(operation.result, result, `result of ${operation.method}`, "invalid-result");
  };

export const notificationSender =
  <Params>(operation: Operation<Params>) =>
  async (server: McpServer, ctx: ServerContext | undefined, params: Params): Promise<void> => {
    const notification = messageFor(operation, getClientInfo(server, ctx), params);
    await (ctx ? ctx.mcpReq.notify(notification) : server.server.notification(notification));
  };
