import { useCallback, useRef, useState } from "react";
import type { Params } from "../app-runtime/inbox.js";
import type { RequestOptions } from "../app-runtime/json-rpc.js";
import { toolFailure } from "../app-runtime/tool-calls.js";
import type {
  CheckedToolName,
  ToolArguments,
  ToolInput,
  ToolName,
  ToolOutput,
  ToolResult,
} from "../app-runtime/tool-types.js";
import type { ToolError } from "../app-runtime/tool-values.js";
import { useLive } from "./live.js";
import { useApp } from "./provider.js";

/** With no name, the tool may be any. */
type Named<Name, Type> = [Name] extends [never] ? Params : Type;

/** The arguments of the call that opened the app. Name the tool to type them: `useToolInput<"show_list">()`. */
export const useToolInput = <Name extends ToolName = never>() =>
  useLive(useApp().toolInput) as Named<Name, ToolInput<Name>> | undefined;

/** The arguments so far, while the model is still writing them. */
export const usePartialToolInput = (): Params | undefined => useLive(useApp().partialToolInput);

/** The structured content of the call that opened the app. Name the tool to type it: `useToolOutput<"show_list">()`. */
export const useToolOutput = <Name extends ToolName = never>() =>
  useLive(useApp().toolOutput) as Named<Name, ToolOutput<Name>> | undefined;

export const useToolResult = (): ToolResult | undefined => useLive(useApp().toolResult);

/** Why the call that opened the app failed, or that it was cancelled. */
export const useToolError = (): ToolError | undefined => useLive(useApp().toolError) ?? undefined;

interface CallState<Output> {
  /** Whether any call is on its way. */
  readonly pending: boolean;
  /** The structured content of the last call that succeeded. */
  readonly data?: Output;
  /** The whole result of that call. */
  readonly result?: ToolResult;
  /** Why the last call failed, be it refused by the host or failed in the tool. A new call clears it. */
  readonly error?: ToolError;
}

/** How one call ended. */
export type CallOutcome<Output> =
  | { data: Output; result: ToolResult; error?: undefined }
  | { data?: undefined; result?: undefined; error: ToolError };

export interface ToolCall<Name extends string> extends CallState<ToolOutput<Name>> {
  /** Never rejects, so an event handler can call it and leave the rest to `error`. */
  readonly call: (...args: ToolArguments<Name>) => Promise<CallOutcome<ToolOutput<Name>>>;
}

/** Calls a tool of the app's server. Of calls that overlap, the one that was made last is shown. */
export function useCallTool<Name extends string>(name: CheckedToolName<Name>): ToolCall<Name> {
  const { callTool } = useApp();
  const [state, setState] = useState<{ name: string; running: number } & Omit<CallState<unknown>, "pending">>(
    {
      name,
      running: 0,
    },
  );
  const lastCall = useRef(0);

  const call = useCallback(
    async (args?: Params, options?: RequestOptions) => {
      const own = ++lastCall.current;
      setState((old) => ({
        ...(old.name === name && old),
        name,
        running: old.running + 1,
        error: undefined,
      }));
      const outcome = await callTool<string>(name, args, options).then(
        (result) =>
          result.isError ? { error: toolFailure(result, name) } : { data: result.structuredContent, result },
        (error: ToolError) => ({ error }),
      );
      const shown = own === lastCall.current && outcome;
      setState((old) => ({ ...old, ...shown, running: old.running - 1 }));
      return outcome;
    },
    [callTool, name],
  );

  // What another tool gave says nothing of this one.
  const { running = 0, data, result, error } = state.name === name ? state : {};
  return { call, pending: running > 0, data, result, error } as ToolCall<Name>;
}
