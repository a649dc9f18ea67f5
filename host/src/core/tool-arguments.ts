import { HostError, isRecord, messageOf, type Params, wireCopy } from "@extgen/sdk/internal";

/** The host's own copy of the arguments that a test gave. Bad ones must not pass for a fault of the server. */
export function ownArguments(args: unknown): Params {
  const refusal = (why: string) => new HostError("invalid-arguments", `A tool's arguments must be ${why}.`);
  let copy: unknown;
  try {
    copy = wireCopy(args);
  } catch (error) {
    throw refusal(`JSON (${messageOf(error)})`);
  }
  if (isRecord(copy)) return copy;
  throw refusal("an object");
}
