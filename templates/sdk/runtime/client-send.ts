import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import { anyResult } from "./any-result.js";
import { missingCapability } from "./capabilities.js";
import type { Operation } from "./descriptors.js";
import { ExtensionError } from "./errors.js";
import { notInVersion, reporterOf, resultOf, validMessage } from "./mcp-messages.js";
import type { SpecErrors } from "./rpc-error.js";
import { readSlot, valueAt } from "./slot-access.js";
import { existsIn } from "./versions.js";

/** Why the client can't send the operation to its server, if it can't. */
function obstacleTo(client: Client, operation: Operation): ExtensionError<string> | undefined {
  const capabilities = client.getServerCapabilities();
  if (!client.transport || !capabilities) {
    return new ExtensionError("not-connected", `Connect the client before sending ${operation.method}.`);
  }
  const version = client.getNegotiatedProtocolVersion();
  if (!existsIn(operation, version)) return notInVersion("client", operation, version);
  return missingCapability(operation, "server", capabilities);
}

export const canSend = (client: Client, operation: Operation | undefined): boolean =>
  operation !== undefined && obstacleTo(client, operation) === undefined;

function messageFor<Params>(client: Client, operation: Operation<Params>, params: Params | undefined) {
  const obstacle = obstacleTo(client, operation);
  if (obstacle) throw obstacle;
  return validMessage(operation, params ?? ({} as Params));
}

export const requester =
  <Params, Result>(client: Client, operation: Operation<Params, Result>, errors: SpecErrors = {}) =>
  async (params?: Params, options?: RequestOptions): Promise<Result> => {
    const answer = client.request(messageFor(client, operation, params), anyResult, options);
    return resultOf(operation, answer, errors, reporterOf(client));
  };

export const notifier =
  <Params>(client: Client, operation: Operation<Params>) =>
  async (params?: Params): Promise<void> =>
    client.notification(messageFor(client, operation, params));

/** Calls the tool that the server's capability names, and resolves to its structured content. */
export const toolCaller =
  <Params, Result>(client: Client, operation: Operation<Params, Result>, errors: SpecErrors = {}) =>
  async (params?: Params, options?: RequestOptions): Promise<Result> => {
    const { capability, toolField = "" } = operation;
    const message = messageFor(client, operation, params);
    const name = valueAt(capability && readSlot(capability, client.getServerCapabilities()), [toolField]);
    if (typeof name !== "string") {
      const problem = `This server's capability names no ${toolField}.`;
      throw new ExtensionError("unsupported", problem, { rule: "capability-required" });
    }
    const answer = client.callTool({ name, arguments: message.params }, options).then((result) => {
      if (!result.isError) return result.structuredContent;
      const text = result.content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
      throw new ExtensionError("tool-failed", `The tool ${name} failed: ${text}`, { cause: result });
    });
    return resultOf(operation, answer, errors, reporterOf(client));
  };
