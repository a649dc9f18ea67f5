import type { AppOperation } from "../runtime/descriptors.js";
import { assertValid, ExtensionError, invalid } from "../runtime/errors.js";
import { rawSlot, valueAt } from "../runtime/slot-access.js";
import { parseTolerantly } from "../runtime/tolerant.js";
import { type Connection, unsupported } from "./connection.js";
import { invalidParams, type RequestOptions, rpcError } from "./json-rpc.js";
import { callTool, toolFailure } from "./tool-calls.js";

/** Params may be left out when none is required. */
export type Send<Params, Result> = (
  ...args: {} extends Params
    ? [params?: Params, options?: RequestOptions]
    : [params: Params, options?: RequestOptions]
) => Promise<Result>;

/** An app can't see its server's capabilities, so it names the tool. */
export type CallTool<Params, Result> = (
  tool: string,
  params: Params,
  options?: RequestOptions,
) => Promise<Result>;

/** Registers a handler, and returns the function that removes it. */
export type Receive<Params, Result> = (handler: (params: Params) => Result | Promise<Result>) => () => void;

/** Throws unless the host takes the operation and the params are valid. */
export function checkOutgoing(
  connection: Connection,
  operation: AppOperation,
  params: unknown,
  capability = operation.capability?.path,
): void {
  const { method } = operation;
  connection.require(method, capability);
  assertValid(operation.params, params, `params of ${method}`, "invalid-params");
}

const checkedResult = <Result>(
  { report }: Connection,
  { method, result }: AppOperation<unknown, Result>,
  value: unknown,
) =>
  result
    ? parseTolerantly(result, value, `result of ${method}`, "invalid-result", report)
    : (value as Result);

/** Sends params that have passed `checkOutgoing`, and checks the result. */
export async function exchange<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
  params: unknown,
  options?: RequestOptions,
): Promise<Result> {
  const result = await connection.request(operation.method, params, options);
  // MCP Apps' way to turn a request down, which a caller would easily take for success.
  if (result.isError === true && operation.method.startsWith("ui/"))
    throw new ExtensionError("request-failed", `The host refused ${operation.method}`, { cause: result });
  return checkedResult(connection, operation, result);
}

export function requester<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): Send<Params, Result> {
  return async (...[params = {}, options]: [params?: unknown, options?: RequestOptions]) => {
    checkOutgoing(connection, operation, params);
    return exchange(connection, operation, params, options);
  };
}

export function notifier<Params>(
  connection: Connection,
  operation: AppOperation<Params>,
): Send<Params, void> {
  return async (...[params = {}]: [params?: unknown, options?: RequestOptions]) => {
    checkOutgoing(connection, operation, params);
    await connection.channel.notify(operation.method, params);
  };
}

export function toolCaller<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): CallTool<Params, Result> {
  return async (name, params, options) => {
    checkOutgoing(connection, operation, params);
    const result = await callTool(connection, name, params, options);
    if (result.isError) throw toolFailure(result, name);
    return checkedResult(connection, operation, result.structuredContent);
  };
}

/** For a tool that the host's own capability names. */
export function hostToolCaller<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): Send<Params, Result> {
  const { capability, toolField = "" } = operation;
  return async (...[params = {}, options]: [params?: unknown, options?: RequestOptions]) => {
    checkOutgoing(connection, operation, params);
    const name = valueAt(capability && rawSlot(capability, connection.channel.hostCapabilities()), [
      toolField,
    ]);
    if (typeof name !== "string") throw unsupported(`The host names no ${toolField}`);
    return toolCaller<unknown, Result>(connection, operation)(name, params, options);
  };
}

const checkedParams = <Params>(
  { report }: Connection,
  { method, params }: AppOperation<Params>,
  value: unknown,
) => parseTolerantly(params, value, `params of ${method}`, "invalid-params", report);

/** Any number of handlers may listen. A malformed notification is reported and reaches none. */
export function notificationReceiver<Params>(
  connection: Connection,
  operation: AppOperation<Params>,
): Receive<Params, void> {
  return (handler) =>
    connection.listen(operation.method, (params) => handler(checkedParams(connection, operation, params)));
}

/** The last handler registered answers. One that is set on an official `App` itself goes before it. */
export function requestReceiver<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): Receive<Params, Result> {
  return (handler) =>
    connection.answer({
      method: operation.method,
      async respond(given) {
        let params: Params;
        try {
          params = checkedParams(connection, operation, given);
        } catch (error) {
          throw rpcError(invalidParams, String(error));
        }
        const result = (await handler(params)) ?? {};
        const issues = operation.result?.(result) ?? [];
        if (issues.length === 0) return result;
        const error = invalid("invalid-result", `result of ${operation.method}`, issues);
        connection.report(error);
        throw error;
      },
    });
}
