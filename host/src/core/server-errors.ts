import { ExtensionError, HostError, messageOf } from "@extgen/sdk/internal";
import {
  InsufficientScopeError,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { readable } from "./official-issues.js";
import { Secrets } from "./secrets.js";
import type { CommandServer, OpenedSource, ServerSource } from "./server-source.js";
import { malformedResponse } from "./tap.js";

/** Why talking to a server failed. `server-error` is an error that the server itself answered with. */
export type ServerErrorCode =
  | "unreachable"
  | "login-required"
  | "timeout"
  | "disconnected"
  | "protocol-mismatch"
  | "invalid-response"
  | "server-error";

function causesOf(error: unknown): unknown[] {
  const chain = [error];
  for (let last = error; last instanceof Error && last.cause && chain.length < 8; last = last.cause)
    chain.push(last.cause);
  return chain;
}

const systemCodeOf = (error: unknown): string | undefined =>
  error instanceof Error && "code" in error && /^(?:E[A-Z]+|(?:EAI|UND_ERR)_\w+)$/.test(String(error.code))
    ? String(error.code)
    : undefined;

function likelyCauseOf(status: number): string {
  if (status === 404) return " Check the path, which is often /mcp.";
  if (status === 405) return " It must take POST: the path may be wrong, or serve the old SSE transport.";
  if (status === 500) return " See its log. A stateless server needs a new transport for each request.";
  if (status >= 300 && status < 400) return " That redirect loops or leaves the origin, perhaps for a login.";
  return "";
}

function whyNotStarted(systemCode: string, { cwd }: CommandServer): string {
  if (systemCode === "EACCES") return "its command is not executable";
  if (systemCode !== "ENOENT") return "its command failed";
  return `its command${cwd === undefined ? "" : ` or the folder ${JSON.stringify(cwd)}`} was not found`;
}

function diagnose(error: unknown, method: string, given: ServerSource): [ServerErrorCode, string] {
  const causes = causesOf(error);
  const status = causes.find((cause) => cause instanceof SdkHttpError)?.status;
  const denied = causes.some(
    (cause) => cause instanceof UnauthorizedError || cause instanceof InsufficientScopeError,
  );
  if (denied || status === 401 || status === 403) {
    const hasHeaders = "url" in given && Object.keys(given.headers ?? {}).length > 0;
    const advice = hasHeaders ? "It refused the credentials given." : "Pass its credentials as a header.";
    return ["login-required", `wants a login (HTTP ${status ?? "401 or 403"}). ${advice}`];
  }
  if (status !== undefined)
    return ["unreachable", `answered ${method} with HTTP ${status}.${likelyCauseOf(status)}`];
  if (!(error instanceof ProtocolError) && messageOf(error).includes("Unexpected content type: text/html")) {
    return ["unreachable", `answered ${method} with a web page. Check the path, which is often /mcp.`];
  }
  const sdkCode = error instanceof SdkError ? error.code : undefined;
  if (sdkCode === SdkErrorCode.RequestTimeout)
    return ["timeout", `hangs: it did not answer ${method} in time.`];
  if (
    sdkCode === SdkErrorCode.ConnectionClosed ||
    sdkCode === SdkErrorCode.NotConnected ||
    messageOf(error) === "Not connected"
  ) {
    return ["disconnected", `exited or closed the connection before it answered ${method}.`];
  }
  const systemCode = causes.map(systemCodeOf).find(Boolean);
  if (systemCode && "command" in given) {
    return ["unreachable", `can't start: ${whyNotStarted(systemCode, given)} (${systemCode}).`];
  }
  if (systemCode || causes.some((cause) => cause instanceof TypeError && /fetch/i.test(cause.message))) {
    return ["unreachable", `is unreachable (${systemCode ?? messageOf(causes.at(-1))}).`];
  }
  if (sdkCode === SdkErrorCode.EraNegotiationFailed)
    return ["protocol-mismatch", `can't agree on a protocol. ${messageOf(error)}`];
  const details = readable(messageOf(error)).replace(`Invalid result for ${method}: `, "");
  return error instanceof ProtocolError && error.message !== malformedResponse
    ? ["server-error", `answered ${method} with the error ${error.code}: ${details}`]
    : ["invalid-response", `gave an invalid answer to ${method}: ${details}`];
}

interface Circumstances {
  source: OpenedSource;
  given: ServerSource;
  /** A transport drops such a message, id and all, so the request that it answered can only time out. */
  sentMalformed: boolean;
  /** The transport hangs up on a message that overflows its buffer. */
  sentTooMuch: boolean;
}

const longestMessage = 3000;

/** Turns whatever the official client threw into an error that names the cause. */
export function explain(
  error: unknown,
  method: string,
  { source, given, sentMalformed, sentTooMuch }: Circumstances,
): Error {
  if (error instanceof ExtensionError) return error;
  const [code, what] = sentTooMuch
    ? (["disconnected", `sent a message too large to read, during ${method}.`] as const)
    : diagnose(error, method, given);
  const words = code === "server-error" && method !== "the handshake" ? "" : source.lastWords();
  const hint =
    code === "timeout" && sentMalformed ? " It did send something that is not valid JSON-RPC." : "";
  const full = `${source.label} ${what}${hint}${words && `\nIt last said: ${words}`}`;
  const secrets = new Secrets(given);
  const redacted = secrets.hideIn(full);
  const message = redacted.slice(0, longestMessage).replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
  // A cause can quote a response, and a response can echo a header.
  const keepsCause = secrets.isEmpty || (code === "server-error" && redacted === full);
  return new HostError(code, message, { cause: keepsCause ? error : undefined });
}
