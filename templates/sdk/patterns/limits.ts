import { ExtensionError } from "../runtime/errors.js";

/** Past any of these a match is refused. `work` counts the states that one match visits. */
export const patternLimits = { sourceLength: 4096, expandedSize: 10_000, work: 20_000_000 } as const;

export const refusal = (reason: string, cause?: unknown) =>
  new ExtensionError("unsupported-pattern", `The pattern can't be matched in bounded time: ${reason}`, {
    cause,
  });
