import { assertValid } from "./errors.js";
import type { Check } from "./issue.js";

/** A JSON-RPC error that a spec defines. A handler throws it, and the caller catches it as the same class. */
export class RpcError<Code extends number = number, Data = unknown> extends Error {
  readonly code: Code;
  readonly data: Data | undefined;

  constructor(
    { code, checkData }: { code: Code; checkData?: Check<Data> },
    message: string,
    data?: Data,
    options?: ErrorOptions,
  ) {
    super(message, options);
    if (checkData && data !== undefined)
      assertValid(checkData, data, `data of error ${code}`, "invalid-value");
    this.code = code;
    this.data = data;
  }
}

export interface RpcErrorClass {
  readonly code: number;
  readonly checkData?: Check<unknown>;
  new (message?: string, data?: never, options?: ErrorOptions): RpcError;
}

/** The module `errors` of a spec. */
export type SpecErrors = Readonly<Record<string, RpcErrorClass>>;

/** What a peer answered with, as the spec's class for its code. Malformed data stays behind, in the cause. */
export function typedError(error: unknown, errors: SpecErrors): unknown {
  if (!(error instanceof Error && "code" in error)) return error;
  const Class = Object.values(errors).find(({ code }) => code === error.code);
  if (!Class) return error;
  const data = "data" in error && !Class.checkData?.(error.data).length ? error.data : undefined;
  return new Class(error.message, data as never, { cause: error });
}
