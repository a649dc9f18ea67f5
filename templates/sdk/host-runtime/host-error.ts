import { type ErrorDetails, ExtensionError } from "../runtime/internal.js";
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";

interface HostErrorDetails extends ErrorDetails {
  fix?: string;
  wireMessage?: string;
}

/** Why a host refused or failed. Branch on `code`: the other party is told only the message. */
export class HostError<Code extends string = string> extends ExtensionError<Code> {
  override readonly name = "HostError";
  /** What the party that broke `rule` should do. */
  readonly fix: string | undefined;
  /** What the other party is told, where `message` would give away too much. */
  readonly wireMessage: string;

  constructor(code: Code, message: string, details: HostErrorDetails = {}) {
    super(code, message, details);
    this.fix = details.fix;
    this.wireMessage = details.wireMessage ?? message;
  }
}

const wireCodes = new Map([
  ["unsupported", ProtocolErrorCode.MethodNotFound],
  ["invalid-params", ProtocolErrorCode.InvalidParams],
]);

/** What goes on the wire. A host's own code and details never do. */
export function toWireError(error: unknown): unknown {
  if (!(error instanceof ExtensionError)) return error;
  if (error.code === "server-error" && error.cause instanceof ProtocolError) return error.cause;
  const message = error instanceof HostError ? error.wireMessage : error.message;
  return new ProtocolError(wireCodes.get(error.code) ?? ProtocolErrorCode.InternalError, message);
}

/** The rules that hold under every spec. */
export type CommonRule = "valid-payload" | "capability-required";

export const unsupported = (message: string): HostError =>
  new HostError("unsupported", message, {
    rule: "capability-required" satisfies CommonRule,
    fix: "Check the host's capabilities first, and do without what it lacks.",
  });

export const unadvertised = (method: string, capability: string): HostError =>
  unsupported(`${method} needs the ${capability}, which this host did not advertise.`);

export const invalidParams = (message: string, details?: HostErrorDetails): HostError =>
  new HostError("invalid-params", message, { rule: "valid-payload" satisfies CommonRule, ...details });

export const closedError = (): HostError => new HostError("closed", "The host is closed.");

export const unknownChoice = (what: string, value: unknown, choices: readonly string[]): HostError =>
  new HostError(
    "invalid-options",
    `Unknown ${what} ${JSON.stringify(value)}. Choose from: ${choices.join(", ")}.`,
  );

export function assertChoices(what: string, values: readonly string[], choices: readonly string[]): void {
  for (const value of values) if (!choices.includes(value)) throw unknownChoice(what, value, choices);
}
