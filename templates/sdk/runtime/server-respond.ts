import type {
  CallToolResult,
  GetPromptResult,
  McpServer,
  ReadResourceResult,
  ServerContext,
} from "@modelcontextprotocol/server";
import type { ResultType } from "./descriptors.js";
import { assertValid, ExtensionError } from "./errors.js";
import { assertRemembered, getClientInfo, requireClientCapability } from "./server-client.js";

/** The official handlers are typed to return these, and they let another `resultType` through. */
type CoreResult = CallToolResult & GetPromptResult & ReadResourceResult;

/** Makes what a handler of MCP's own request returns, in place of that request's usual result. */
export const responder =
  <T>({ resultType, methods, capability, check }: ResultType<T>) =>
  (server: McpServer, ctx: ServerContext, value: T): CoreResult => {
    const what = `A result of the type "${resultType}"`;
    if (!methods.includes(ctx.mcpReq.method)) {
      throw new ExtensionError("unsupported", `${what} can't answer ${ctx.mcpReq.method}.`);
    }
    if (capability) {
      const client = getClientInfo(server, ctx);
      assertRemembered(client, what);
      requireClientCapability(capability, client, what);
    }
    const result: unknown = { ...value, resultType };
    assertValid(check, result, `result of the type "${resultType}"`, "invalid-result");
    return result as CoreResult;
  };
