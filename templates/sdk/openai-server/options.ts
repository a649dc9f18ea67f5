import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import type { PatternOptions } from "../openai-common/field-values.js";
import { matchPattern } from "../patterns/index.js";
import type { CheckedTools } from "./checked-tools.js";
import { ServerError } from "./errors.js";
import type { HostName } from "./named-hosts.js";

export interface FormOptions {
  /**
   * For replicas: at least 32 bytes, the same on each. The client then carries a call's state, and the
   * handler is replayed in each round. Without it, the handler waits in this process's memory.
   */
  secret?: string | Uint8Array;
  /** How long a person may take over one form. Defaults to 30 minutes. */
  timeoutMs?: number;
  /** How often one form is shown before invalid answers fail the call. Defaults to 3. */
  attempts?: number;
  /** How many calls may wait in this process's memory. Defaults to 1,000. */
  maxWaiting?: number;
}

export type FormLimits = Required<Omit<FormOptions, "secret">>;

const shortestSecret = 32;
/** Past this, a timer fires at once. */
const longestTimeout = 2 ** 31 - 1;

export function formLimits(options: FormOptions = {}): FormLimits {
  const { secret, attempts = 3, timeoutMs = 30 * 60_000, maxWaiting = 1000 } = options;
  const invalid = (message: string) => new ServerError("invalid-declaration", message);
  if (secret !== undefined && Buffer.byteLength(secret) < shortestSecret)
    throw invalid(`forms.secret needs at least ${shortestSecret} bytes.`);
  for (const [name, count] of Object.entries({ attempts, maxWaiting })) {
    if (!Number.isInteger(count) || count < 1) throw invalid(`forms.${name} must be a positive integer.`);
  }
  if (!(timeoutMs > 0 && timeoutMs <= longestTimeout))
    throw invalid(`forms.timeoutMs must be from 1 to ${longestTimeout}.`);
  return { attempts, timeoutMs, maxWaiting };
}

/** A server must check every value, so it can't declare a pattern that is beyond the matcher. */
export const strictPatterns: PatternOptions = { matchPattern, unmatchable: "refuse" };

export interface ServerOptions {
  /** Refuse at registration what any of these hosts would refuse. The spec's own rules always apply. */
  hosts?: readonly HostName[];
  /**
   * Names the person behind a request, from what your authentication verified. Settings are kept per
   * caller, so over HTTP they need it. A form can be answered only by the caller who was asked, or
   * without this option, with the same access token.
   */
  caller?: (ctx: ServerContext) => string | Promise<string>;
  forms?: FormOptions;
}

/** What every helper works on. */
export interface Setup extends ServerOptions {
  server: McpServer;
  checkedTools: CheckedTools;
  /** When the server was extended, by `moment`. */
  madeAt: number;
}
