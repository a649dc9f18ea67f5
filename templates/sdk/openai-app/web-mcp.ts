import { unsupported } from "../app-runtime/connection.js";
import type { Params } from "../app-runtime/inbox.js";
import { type Validator, validated } from "../app-runtime/schema.js";
import { ExtensionError } from "../runtime/errors.js";

/** A Standard Schema that can also give its JSON Schema, as those of zod 4 and the generated ones do. */
export type ToolSchema<T> = Validator<T> & {
  readonly "~standard": { readonly jsonSchema: { input(options: { target: "draft-2020-12" }): object } };
};

/** A function of the page that an agent may call. */
export interface WebTool<Input = Params> {
  name: string;
  title?: string;
  description: string;
  /** Arguments that fail it never reach `execute`. */
  input?: ToolSchema<Input>;
  annotations?: { readOnlyHint?: boolean };
  execute: (input: Input, context: { signal?: AbortSignal }) => unknown;
}

interface ModelContext {
  registerTool?(tool: object, options: { signal: AbortSignal }): unknown;
}

const modelContext = () =>
  (globalThis as { document?: { modelContext?: ModelContext } }).document?.modelContext;

export const hasWebMcp = (): boolean => typeof modelContext()?.registerTool === "function";

/** Offers a tool through `document.modelContext`, and resolves to the function that withdraws it. */
export async function registerWebTool<Input = Params>({
  input,
  execute,
  ...tool
}: WebTool<Input>): Promise<() => void> {
  if (!hasWebMcp()) throw unsupported("The host has no document.modelContext");
  const registration = new AbortController();
  const run = async (args: unknown = {}, context = {}) =>
    execute(
      input ? await validated(input, args, `input of ${tool.name}`, "invalid-params") : (args as Input),
      context,
    );
  try {
    const inputSchema = input?.["~standard"].jsonSchema.input({ target: "draft-2020-12" }) ?? {
      type: "object",
    };
    await modelContext()?.registerTool?.(
      { ...tool, inputSchema, execute: run },
      { signal: registration.signal },
    );
  } catch (cause) {
    throw new ExtensionError("request-failed", `Registering ${tool.name} failed: ${String(cause)}`, {
      cause,
    });
  }
  return () => registration.abort();
}
