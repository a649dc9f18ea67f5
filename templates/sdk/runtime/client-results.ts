import {
  type Client,
  type Request,
  type RequestMethod,
  type RequestOptions,
  type StandardSchemaV1,
  specTypeSchemas,
} from "@modelcontextprotocol/client";
import type { ResultType } from "./descriptors.js";
import { reporterOf } from "./mcp-messages.js";
import { type SpecErrors, typedError } from "./rpc-error.js";
import { valueAt } from "./slot-access.js";
import { parseTolerantly } from "./tolerant.js";

/** The calls of the official client that a server may answer with a spec's own result, and their usual results. */
const usualResults = {
  callTool: "CallToolResult",
  getPrompt: "GetPromptResult",
  readResource: "ReadResourceResult",
} as const;

export type CoreCall = keyof typeof usualResults;

export type CoreParams<Call extends CoreCall> = Parameters<Client[Call]>[0];
export type CoreOptions<Call extends CoreCall> = Parameters<Client[Call]>[1];
/** The official client removes the `resultType` of a usual result, so testing it tells the two apart. */
export type CoreResult<Call extends CoreCall> = Awaited<ReturnType<Client[Call]>> & {
  resultType?: undefined;
};

/**
 * The official call, which also sets headers and checks a tool's output, but would reject any other result
 * than its usual one. So it runs on a view of the client whose `request` takes the other results aside.
 */
export function coreCaller<Call extends CoreCall, Other>(
  client: Client,
  call: Call,
  resultTypes: readonly ResultType[],
  errors: SpecErrors = {},
) {
  for (const { resultType, methods } of resultTypes)
    for (const method of methods) client.acceptResultType(method, resultType);

  const typeOf = (result: unknown) =>
    resultTypes.find(({ resultType }) => resultType === valueAt(result, ["resultType"]));
  const validate = (value: unknown) =>
    typeOf(value) ? { value } : specTypeSchemas[usualResults[call]]["~standard"].validate(value);
  const eitherResult: StandardSchemaV1 = { "~standard": { version: 1, vendor: "extgen", validate } };

  return (params: CoreParams<Call>, options?: CoreOptions<Call>) =>
    new Promise<CoreResult<Call> | Other>((resolve, reject) => {
      async function request(message: Request, sendOptions?: RequestOptions): Promise<unknown> {
        // The call may also list the tools.
        const own = resultTypes.some(({ methods }) => methods.includes(message.method));
        if (!own) return client.request(message as { method: RequestMethod }, sendOptions);
        const result = await client.request(message, eitherResult, sendOptions);
        const type = typeOf(result);
        if (!type) return result;
        const what = `result of the type "${type.resultType}"`;
        resolve(parseTolerantly(type.check, result, what, "invalid-result", reporterOf(client)) as Other);
        throw new Error("The call is settled, and the official one stops here.");
      }
      const view = new Proxy(client, {
        get: (target, key, receiver): unknown =>
          key === "request" ? request : Reflect.get(target, key, receiver),
      });
      const official = Reflect.apply(client[call], view, [params, options]) as Promise<CoreResult<Call>>;
      official.then(resolve, (error: unknown) => reject(typedError(error, errors)));
    });
}
