import { HostError } from "@extgen/sdk/internal";
import { extendedKeywordIn } from "../chatgpt/forms/fields.js";
import type { PendingForm } from "../chatgpt/forms/pending-form.js";
import { createHost, type ProfileName } from "../core/create-host.js";
import { longestTimer } from "../core/deadlines.js";
import type { Host } from "../core/host.js";
import type { Protocol } from "../core/server-session.js";
import type { Settings } from "./options.js";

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
