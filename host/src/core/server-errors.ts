import { ExtensionError, HostError, messageOf } from "@extgen/sdk/internal";
import {
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { readable } from "./official-issues.js";
import { Secrets } from "./secrets.js";
import type { CommandServer, ServerSource } from "./server-source.js";
import { stdioAdvice } from "./stdio-advice.js";
import { malformedResponse } from "./tap.js";
import { maxMessageBytes, type OpenedSource } from "./transports/opened-source.js";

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

function likelyCauseOf(status: number, source: OpenedSource): string {
  if (status === 404) return " Check the path, which is often /mcp.";
  if (status === 405) return " It must take POST: the path may be wrong, or serve the old SSE transport.";
  if (status === 500) return " See its log. A stateless server needs a new transport for each request.";
  if (status >= 300 && status < 400) return ` ${source.redirect?.() ?? "The redirect was not followed."}`;
  return "";
}

function whyNotStarted(systemCode: string, { cwd }: CommandServer): string {
  if (systemCode === "EACCES") return "its command is not executable";
  if (systemCode !== "ENOENT") return "its command failed";
  return `its command${cwd === undefined ? "" : ` or the folder ${JSON.stringify(cwd)}`} was not found`;
}

/** Over HTTP the server's error is in the body of a 400. */
const refusesVersion = (error: unknown): boolean =>
  error instanceof ProtocolError
    ? error.code === ProtocolErrorCode.UnsupportedProtocolVersion
    : error instanceof SdkHttpError &&
      error.message.includes(`"code":${ProtocolErrorCode.UnsupportedProtocolVersion}`);

function howItEnded(source: OpenedSource): string {
  const exit = source.exit?.();
  return exit ? `exited with ${exit}` : "exited or closed the connection";
}

function whySilent(method: string, { given, limit, sentMalformed }: Circumstances): string {
  const silence = `did not answer ${method} within ${limit / 1000} s: it hangs, or needs a longer timeout (--timeout).`;
  if (sentMalformed) return `${silence} It did send something that is not valid JSON-RPC.`;
  if (method !== "the handshake" || !("command" in given)) return silence;
  return `${silence} ${stdioAdvice}`;
}

function diagnose(error: unknown, method: string, circumstances: Circumstances): [ServerErrorCode, string] {
  const { source, given, sentTooMuch } = circumstances;
  if (sentTooMuch) {
    return [
      "disconnected",
      `sent a message too large to read, during ${method}. The limit is ${maxMessageBytes / 2 ** 20} MiB.`,
    ];
  }
  const causes = causesOf(error);
  if (method === "the handshake" && !circumstances.eras.includes("modern") && refusesVersion(error)) {
    return [
      "protocol-mismatch",
      "refuses MCP 2025-11-25, and this host speaks only the legacy protocol. Serve that too.",
    ];
  }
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
    return ["unreachable", `answered ${method} with HTTP ${status}.${likelyCauseOf(status, source)}`];
  if (!(error instanceof ProtocolError) && messageOf(error).includes("Unexpected content type: text/html")) {
    return ["unreachable", `answered ${method} with a web page. Check the path, which is often /mcp.`];
  }
  const sdkCode = error instanceof SdkError ? error.code : undefined;
  if (sdkCode === SdkErrorCode.RequestTimeout) return ["timeout", whySilent(method, circumstances)];
  if (
    sdkCode === SdkErrorCode.ConnectionClosed ||
    sdkCode === SdkErrorCode.NotConnected ||
    messageOf(error) === "Not connected"
  ) {
    return ["disconnected", `${howItEnded(source)} before it answered ${method}.`];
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
  const details = readable(messageOf(error)).replace(/^Invalid result for \S+: /, "");
  return error instanceof ProtocolError && error.message !== malformedResponse
    ? ["server-error", `answered ${method} with the error ${error.code}: ${details}`]
    : ["invalid-response", `gave an invalid answer to ${method}: ${details}`];
}

interface Circumstances {
  source: OpenedSource;
  given: ServerSource;
  tool: string | undefined;
  eras: readonly string[];
  /** The timeout, in milliseconds. */
  limit: number;
  /** A transport drops such a message, id and all, so the request that it answered can only time out. */
  sentMalformed: boolean;
  /** The transport hangs up on a message that overflows its buffer. */
  sentTooMuch: boolean;
}

const longestMessage = 3000;

const presentable = (text: string, secrets: Secrets): string =>
  secrets
    .hideIn(text)
    .slice(0, longestMessage)
    .replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");

const withLastWords = (text: string, source: OpenedSource): string => {
  const words = source.lastWords?.();
  return words ? `${text}\nIt last said: ${words}` : text;
};

/** An App learns what happened, and neither where the server is nor what it logged. */
const wireMessages: Partial<Record<ServerErrorCode, string>> = {
  unreachable: "The server can't be reached.",
  "login-required": "The server wants a login.",
  timeout: "The server did not answer in time.",
  disconnected: "The server has closed the connection.",
  "protocol-mismatch": "The server speaks another version of MCP.",
};

/** Turns whatever the official client threw into an error that names the cause. */
export function explain(error: unknown, method: string, circumstances: Circumstances): Error {
  if (error instanceof ExtensionError) return error;
  const { source, given, tool } = circumstances;
  const [code, what] = diagnose(
    error,
    tool === undefined ? method : `${method} of ${JSON.stringify(tool)}`,
    circumstances,
  );
  const sentence = `${source.label} ${what}`;
  const full =
    code === "server-error" && method !== "the handshake" ? sentence : withLastWords(sentence, source);
  const secrets = new Secrets(given);
  // A cause can quote a response, and a response can echo a header.
  const keepsCause = secrets.isEmpty || (code === "server-error" && secrets.hideIn(full) === full);
  return new HostError(code, presentable(full, secrets), {
    cause: keepsCause ? error : undefined,
    wireMessage: wireMessages[code] ?? presentable(`The server ${what}`, secrets),
  });
}

/** For a connection that the server has ended. */
export const explainEnd = (source: OpenedSource, given: ServerSource): Error =>
  new HostError(
    "disconnected",
    presentable(withLastWords(`${source.label} ${howItEnded(source)}.`, source), new Secrets(given)),
  );
