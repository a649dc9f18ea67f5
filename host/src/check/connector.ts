import { HostError, type HostSpec } from "@extgen/sdk/internal";
import { createHost } from "../core/create-host.js";
import { longestTimer } from "../core/deadlines.js";
import type { Form } from "../core/forms/form.js";
import type { Host } from "../core/host.js";
import type { ProfileName } from "../core/registry.js";
import type { Protocol } from "../core/server-session.js";
import type { Settings } from "./options.js";

export interface Connection {
  readonly host: Host;
  /** The forms that the server has shown. Each is cancelled. */
  readonly forms: readonly Form[];
  /** Those of the loaded specs that the host has taken. */
  readonly specs: readonly HostSpec[];
}

const timeoutsPerCheck = 20;

/** Opens one connection at a time, since a server may hold a lock or a port, and closes each whatever happens. */
export class Connector {
  readonly #settings: Settings;
  readonly #limit: number;
  readonly #started = performance.now();

  /** `isLimited` gives all of its connections together a deadline. */
  constructor(settings: Settings, isLimited = true) {
    this.#settings = settings;
    this.#limit = Math.min(isLimited ? settings.timeout * timeoutsPerCheck : Infinity, longestTimer);
  }

  async use<T>(profile: ProfileName, protocol: Protocol, run: (open: Connection) => Promise<T>): Promise<T> {
    const { server, timeout, signal, specs } = this.#settings;
    signal?.throwIfAborted();
    const forms: Form[] = [];
    const onForm = (form: Form) => {
      forms.push(form);
      return { action: "cancel" } as const;
    };
    // A profile ignores the options of the others.
    const options = { profile, server, protocol, timeout, logSize: 0, onForm, specs };
    const host: Host = createHost(options);
    const connection: Connection = { host, forms, specs: specs.filter((spec) => host.specs.includes(spec)) };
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
