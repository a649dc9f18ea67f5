import { type Connection, methodNotFound, type RequestOptions } from "./app-connection.js";
import type { AppOperation } from "./descriptors.js";
import { assertValid, ExtensionError, invalid } from "./errors.js";
import { rawSlot, valueAt } from "./slot-access.js";
import { parseTolerantly } from "./tolerant.js";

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
export function checkOutgoing(connection: Connection, operation: AppOperation, params: unknown): void {
  const { method, capability } = operation;
  connection.require(method, capability?.path);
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
  return checkedResult(connection, operation, await connection.request(operation.method, params, options));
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
    await connection.app.notification({ method: operation.method, params });
  };
}

/** The structured content of a tool's result. Throws, with the tool's own words, when it failed. */
export function structuredOf(
  name: string,
  result: { isError?: unknown; content?: unknown; structuredContent?: unknown },
): unknown {
  if (!result.isError) return result.structuredContent;
  const text = valueAt([result.content].flat()[0], ["text"]);
  throw new ExtensionError("request-failed", typeof text === "string" ? text : `The tool ${name} failed`, {
    cause: result,
  });
}

export function toolCaller<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): CallTool<Params, Result> {
  return async (name, params, options) => {
    checkOutgoing(connection, operation, params);
    connection.require(operation.method, ["serverTools"]);
    const result = await connection.request(operation.method, { name, arguments: params }, options);
    return checkedResult(connection, operation, structuredOf(name, result));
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
    const name = valueAt(capability && rawSlot(capability, connection.app.getHostCapabilities()), [
      toolField,
    ]);
    if (typeof name !== "string") {
      throw new ExtensionError("unsupported", `The host names no ${toolField}`, {
        rule: "capability-required",
      });
    }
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

const invalidParams = -32602;
const rpcError = (code: number, message: string) => Object.assign(new Error(message), { code });

/** The last handler registered answers. One that is set on the `App` itself goes before it. */
export function requestReceiver<Params, Result>(
  connection: Connection,
  operation: AppOperation<Params, Result>,
): Receive<Params, Result> {
  const { app } = connection;
  const handlers: { handle: (params: Params) => Result | Promise<Result> }[] = [];
  let installed = false;

  function install() {
    const next = app.fallbackRequestHandler;
    installed = true;
    app.fallbackRequestHandler = async (message, extra) => {
      const handler = message.method === operation.method && handlers.at(-1);
      if (!handler)
        return next ? next(message, extra) : Promise.reject(rpcError(methodNotFound, "Method not found"));
      let params: Params;
      try {
        params = checkedParams(connection, operation, message.params ?? {});
      } catch (error) {
        throw rpcError(invalidParams, String(error));
      }
      const result = (await handler.handle(params)) ?? {};
      const issues = operation.result?.(result) ?? [];
      if (issues.length === 0) return result;
      const error = invalid("invalid-result", `result of ${operation.method}`, issues);
      connection.report(error);
      throw error;
    };
  }

  return (handle) => {
    const entry = { handle };
    if (!installed) install();
    handlers.push(entry);
    return () => {
      if (handlers.includes(entry)) handlers.splice(handlers.indexOf(entry), 1);
    };
  };
}
