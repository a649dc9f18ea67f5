import { HostError } from "@extgen/sdk/internal";
import type { ServerErrorCode } from "../core/server-errors.js";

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
