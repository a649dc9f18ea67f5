import { type ErrorCode, ExtensionError } from "../runtime/errors.js";

/** The `code` of every error that the server helpers throw. */
export type ServerErrorCode =
  | ErrorCode
  | "invalid-declaration"
  | "host-would-refuse"
  | "caller-unknown"
  | "path-refused"
  | "stateless-connection"
  | "invalid-answer"
  | "form-changed"
  | "form-pending"
  | "form-outside-request"
  | "form-timeout"
  | "form-failed";

export const ServerError = ExtensionError<ServerErrorCode>;
export type ServerError = ExtensionError<ServerErrorCode>;
