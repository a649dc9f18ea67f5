import { extendedKeywordIn } from "../chatgpt/forms/fields.js";
import type { PendingForm } from "../chatgpt/forms/pending-form.js";
import { createHost, type ProfileName } from "../core/create-host.js";
import type { Host } from "../core/host.js";
import type { ServerErrorCode } from "../core/server-errors.js";
import { longestTimer, type Protocol } from "../core/server-session.js";
import { HostError } from "../runtime/host-error.js";
import type { Settings } from "./options.js";

/** Failures that say nothing about the request, and after which there is no point in going on. */
const fatalCodes: readonly string[] = [
  "unreachable",
  "login-required",
  "timeout",
  "disconnected",
  "protocol-mismatch",
  "closed",
] satisfies (ServerErrorCode | "closed")[];

/** An answer, or why the server gave none. */
export type Attempt<T> = { value: T; failure?: undefined } | { value?: undefined; failure: HostError };

/** A failure that ends the check, with what was asked about. That is a server's text, not yet cleaned. */
export class Interrupted extends Error {
  readonly failure: HostError;
  readonly subject: string;

  constructor(failure: HostError, subject: string) {
    super(failure.message);
    this.failure = failure;
    this.subject = subject;
  }
}

export async function attempt<T>(request: Promise<T>, subject?: string): Promise<Attempt<T>> {
  try {
    return { value: await request };
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    if (!fatalCodes.includes(error.code)) return { failure: error };
    throw subject ? new Interrupted(error, subject) : error;
  }
}

export interface Connection {
  readonly host: Host;
  /** Whether the server has asked for a form that core MCP can't describe. Every form is cancelled. */
  sawForm: boolean;
}

const timeoutsPerCheck = 20;

/** Opens one connection at a time, since a server may hold a lock or a port, and closes each whatever happens. */
export class Connector {
  readonly #settings: Settings;
  readonly #limit: number;
  readonly #started = performance.now();

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#limit = Math.min(settings.timeout * timeoutsPerCheck, longestTimer);
  }

  async use<T>(profile: ProfileName, protocol: Protocol, run: (open: Connection) => Promise<T>): Promise<T> {
    const { server, timeout, signal } = this.#settings;
    signal?.throwIfAborted();
    const onForm = ({ schema }: PendingForm) => {
      connection.sawForm ||= extendedKeywordIn(schema) !== undefined;
      return { action: "cancel" } as const;
    };
    const host = createHost({ profile, server, protocol, timeout, logSize: 0, onForm });
    const connection: Connection = { host, sawForm: false };
    let stop = (_reason: unknown) => {};
    const stopped = new Promise<never>((_, reject) => {
      stop = reject;
    });
    const abort = () => stop(signal?.reason);
    const late = `The server is too slow: the check did not end within ${this.#limit / 1000} s.`;
    const left = Math.max(this.#started + this.#limit - performance.now(), 0);
    const timer = setTimeout(() => stop(new HostError("timeout", late)), left);
    signal?.addEventListener("abort", abort);
    try {
      return await Promise.race([run(connection), stopped]);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      await host.close();
    }
  }
}
