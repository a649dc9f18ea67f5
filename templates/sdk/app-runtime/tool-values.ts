import * as methods from "../app-standard/methods.js";
import type { McpUiToolCancelledParams, McpUiToolInputParams } from "../app-standard/types/index.js";
import { ExtensionError } from "../runtime/errors.js";
import { type Live, live } from "../runtime/live.js";
import { isRecord } from "../runtime/slot-access.js";
import type { AppErrorCode, Connection } from "./connection.js";
import type { Params } from "./inbox.js";
import { type Validator, validated } from "./schema.js";
import { asToolResult, toolFailure } from "./tool-calls.js";
import type { ToolResult } from "./tool-types.js";

export interface ToolSchemas<Input, Output> {
  /** Types and checks `toolInput`. */
  input?: Validator<Input>;
  /** Types and checks `toolOutput`. */
  output?: Validator<Output>;
}

export type ToolError = ExtensionError<AppErrorCode>;

type Fail = (error: ToolError) => void;

/** What the host tells of the tool call that opened the app. */
export interface ToolValues<Input, Output> {
  /** The call's arguments. */
  readonly toolInput: Live<Input>;
  /** The arguments so far, while the model is still writing them. They are not checked. */
  readonly partialToolInput: Live<Params>;
  /** Each result that the host delivers, whole, failed ones too. */
  readonly toolResult: Live<ToolResult>;
  /** The structured content of the last successful result that had any. `ready()` rejects if the call ends without. */
  readonly toolOutput: Live<Output>;
  /** Why the call failed, was cancelled or gave output that the schema refuses. `null` once it has succeeded. */
  readonly toolError: Live<ToolError | null>;
}

const argumentsOf = (params: McpUiToolInputParams): Params =>
  isRecord(params.arguments) ? params.arguments : {};

/** Not checked, since an app that skipped one of these would wait for good. `pick` takes what it can. */
const notified = <Sent, T>(
  { report, listen }: Connection,
  method: string,
  pick: (params: Sent) => T,
): Live<T> => live(report, (set) => listen(method, (params) => set(pick(params as Sent)), true));

export const toolInputOf = (connection: Connection): Live<Params> =>
  notified(connection, methods.toolInput, argumentsOf);

export const toolResultOf = (connection: Connection): Live<ToolResult> =>
  notified(connection, methods.toolResult, asToolResult);

export function toolValues<Input, Output>(
  connection: Connection,
  { input, output }: ToolSchemas<Input, Output>,
): ToolValues<Input, Output> {
  const { report } = connection;
  const cancellation = notified(connection, methods.toolCancelled, ({ reason }: McpUiToolCancelledParams) => {
    const why = typeof reason === "string" && reason ? `: ${reason}` : "";
    return new ExtensionError("cancelled", `The tool call was cancelled${why}`);
  });

  /** Gives a function that checks a value, and passes on the outcome unless a later value has overtaken it. */
  function checker<T>(schema: Validator<T> | undefined, what: string, set: (value: T) => void, fail: Fail) {
    let latest: unknown;
    return async (value: unknown) => {
      latest = value;
      try {
        const checked = schema ? validated(schema, value, what, "invalid-value") : (value as T);
        const settled = checked instanceof Promise ? await checked : checked;
        if (latest === value) set(settled);
      } catch (error) {
        if (latest === value) fail(error as ToolError);
        report(error);
      }
    };
  }

  const toolInput = live<Input>(report, (set, fail) => {
    cancellation.subscribe(fail);
    toolInputOf(connection).subscribe(checker(input, "tool input", set, fail));
  });
  const toolResult = live<ToolResult>(report, (set, fail) => {
    cancellation.subscribe(fail);
    toolResultOf(connection).subscribe(set);
  });

  let setError: (error: ToolError | null) => void;
  const toolError = live<ToolError | null>(report, (set) => (setError = set));
  const toolOutput = live<Output>(report, (set, reject) => {
    const fail: Fail = (error) => {
      reject(error);
      setError(error);
    };
    const check = checker(output, "tool output", set, fail);
    cancellation.subscribe(fail);
    toolResult.subscribe((result) => {
      if (result.isError) return fail(toolFailure(result));
      setError(null);
      if ((result.structuredContent ?? null) !== null) return check(result.structuredContent);
      reject(
        new ExtensionError("invalid-result", "The tool's result has no structured content", {
          cause: result,
        }),
      );
    });
  });

  const partialToolInput = notified(connection, methods.toolInputPartial, argumentsOf);
  return { toolInput, partialToolInput, toolResult, toolOutput, toolError };
}
