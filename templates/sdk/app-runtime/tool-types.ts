import type { Params } from "./inbox.js";
import type { RequestOptions } from "./json-rpc.js";
import type { Validator } from "./schema.js";

/**
 * The tools of the app's server, by name. It is empty until a declaration file fills it, as the one
 * that `extgen-host types` writes does. Each tool has `input`, `output` if it has an output schema,
 * and `callable: false` if only the model may call it.
 */
export interface ServerTools {}

type Declared = Extract<keyof ServerTools, string>;

/** The name of any tool, such as one that opens the app. */
export type ToolName = [Declared] extends [never] ? string : Declared;

/** The name of a tool that the app may call. */
export type CallableToolName = [Declared] extends [never]
  ? string
  : { [Name in Declared]: ServerTools[Name] extends { callable: false } ? never : Name }[Declared];

type Part<Name, Key extends string, Otherwise> = Name extends keyof ServerTools
  ? ServerTools[Name] extends Record<Key, infer Type>
    ? Type
    : Otherwise
  : Otherwise;

export type ToolInput<Name extends string> = Part<Name, "input", Params>;
export type ToolOutput<Name extends string> = Part<Name, "output", Params>;

export interface ToolResult {
  content: { type: string; text?: string; [key: string]: unknown }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: Params;
}

/** A tool with an output schema has structured content, unless it failed. */
export type ToolCallResult<Name extends string> =
  Part<Name, "output", never> extends never
    ? ToolResult
    : Omit<ToolResult, "structuredContent" | "isError"> &
        (
          | { isError?: false; structuredContent: ToolOutput<Name> }
          | { isError: true; structuredContent?: ToolOutput<Name> }
        );

/** A name that is known only at run time passes. One that is written out must be a tool's. */
export type CheckedToolName<Name extends string> = string extends Name
  ? Name
  : Name extends CallableToolName
    ? Name
    : CallableToolName;

/** Arguments may be left out when none is required. */
export type ToolArguments<Name extends string> =
  {} extends ToolInput<Name>
    ? [args?: ToolInput<Name>, options?: RequestOptions]
    : [args: ToolInput<Name>, options?: RequestOptions];

export interface CallTool {
  /** Calls a tool of the app's server and checks its structured content. A tool that fails rejects. */
  <T, Name extends string = string>(
    name: CheckedToolName<Name>,
    args: ToolInput<Name>,
    options: RequestOptions & { output: Validator<T> },
  ): Promise<ToolResult & { structuredContent: T }>;
  /** Calls a tool of the app's server. A tool that ran and failed resolves, with `isError`. */
  <Name extends string>(
    name: CheckedToolName<Name>,
    ...rest: ToolArguments<Name>
  ): Promise<ToolCallResult<Name>>;
}
