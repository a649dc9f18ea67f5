// What a client and a server both do with a spec's messages on the official packages.
import type { Operation } from "./descriptors.js";
import { assertValid, describeIssues, ExtensionError } from "./errors.js";
import type { Report } from "./live.js";
import { type SpecErrors, typedError } from "./rpc-error.js";
import { isRecord } from "./slot-access.js";
import { parseTolerantly } from "./tolerant.js";
import { existsIn } from "./versions.js";

const methodNotFound = -32601;
const invalidParams = -32602;

const answerWith = (code: number, message: string): Error => Object.assign(new Error(message), { code });

export function validMessage<Params>({ method, params: check }: Operation<Params>, params: Params) {
  const valid = assertValid(check, params, `params of ${method}`, "invalid-params");
  return { method, params: valid as Record<string, unknown> };
}

/** Settles as the peer answered: with a valid result, or with the spec's class for an error. */
export async function resultOf<Result>(
  { method, result: check }: Operation<unknown, Result>,
  answer: Promise<unknown>,
  errors: SpecErrors,
  report: Report,
): Promise<Result> {
  const result = await answer.catch((error: unknown) => {
    throw typedError(error, errors);
  });
  if (!check || check(result).length === 0) return result as Result;
  // The official packages remove `resultType`, which a spec may require.
  const whole = isRecord(result) ? { resultType: "complete", ...result } : result;
  return parseTolerantly(check, whole, `result of ${method}`, "invalid-result", report);
}

/** The part of a request's context where the official packages put two of its params. */
interface LiftedParams {
  inputResponses?: unknown;
  droppedInputResponseKeys?: readonly string[];
  requestState: () => unknown;
}

/** The params as they were sent. MCP has its own use for two names, and they are lifted from any request. */
function sentParams({ method }: Operation, params: unknown, request: LiftedParams): unknown {
  const { inputResponses, droppedInputResponseKeys: dropped } = request;
  if (dropped?.length) {
    throw answerWith(invalidParams, `Invalid params for ${method}: inputResponses must hold bare results`);
  }
  const requestState = request.requestState();
  return {
    ...(isRecord(params) && params),
    ...(inputResponses !== undefined && { inputResponses }),
    ...(requestState !== undefined && { requestState }),
  };
}

/** Runs a handler between the checks of its params and of its result. */
export async function serveRequest<Params, Result>(
  operation: Operation<Params, Result>,
  received: { params: unknown; request: LiftedParams; protocolVersion: string | undefined },
  handler: (params: Params) => Result | Promise<Result>,
): Promise<Record<string, unknown>> {
  const { method } = operation;
  if (!existsIn(operation, received.protocolVersion)) {
    throw answerWith(methodNotFound, `MCP ${received.protocolVersion} has no ${method}`);
  }
  const params = sentParams(operation, received.params, received.request);
  const issues = operation.params(params);
  if (issues.length > 0) {
    throw answerWith(invalidParams, `Invalid params for ${method}: ${describeIssues(issues)}`);
  }
  const result = (await handler(params as Params)) ?? {};
  if (operation.result) assertValid(operation.result, result, `result of ${method}`, "invalid-result");
  return result;
}

export const notInVersion = (side: string, { method }: Operation, version: string | undefined) =>
  new ExtensionError("unsupported", `A ${side} can't send ${method} in MCP ${version}.`);

/** Mismatches that belong to no call go to the `onerror` of the official client or server. */
export const reporterOf =
  (peer: { onerror?: (error: Error) => void }): Report =>
  (error) =>
    peer.onerror?.(error instanceof Error ? error : new Error(String(error)));
