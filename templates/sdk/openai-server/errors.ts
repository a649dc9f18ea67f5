import type { RuleName } from "../openai/rules.js";
import { type ErrorCode, type ErrorDetails, ExtensionError } from "../runtime/errors.js";

/** The `code` of every error that the server helpers throw. */
export type ServerErrorCode =
  | ErrorCode
  | "invalid-declaration"
  | "host-would-refuse"
  | "caller-unknown"
  | "store-failed"
  | "update-failed"
  | "path-refused"
  | "stateless-connection"
  | "invalid-answer"
  | "form-changed"
  | "step-failed"
  | "form-outside-request"
  | "form-timeout"
  | "form-failed";

export type ServerError = ExtensionError<ServerErrorCode>;

/** `ExtensionError` itself, held to our codes and the spec's rules. */
export const ServerError: new (
  code: ServerErrorCode,
  message: string,
  details?: ErrorDetails & { rule?: RuleName },
) => ServerError = ExtensionError;
