import { limits } from "@extgen/sdk/openwork";
import type { Clock } from "../core/clock.js";
import { refusal } from "./refusals.js";

/** Where a launch belongs. */
export interface Scope {
  readonly workspace: string;
  /** Only a conversation has one. */
  readonly session?: string | undefined;
  readonly engine?: string | undefined;
}

export type LeaseState = "live" | "expired" | "released";

/** A view's right to call tools. Nothing extends it. */
export class Lease {
  readonly id: string;
  readonly scope: Scope;
  /** In epoch milliseconds. From this instant on, the lease is expired. */
  readonly expiresAt: number;
  readonly #clock: Clock;
  #released = false;

  constructor(id: string, scope: Scope, clock: Clock) {
    this.id = id;
    this.scope = scope;
    this.expiresAt = clock.now() + limits.leaseMs;
    this.#clock = clock;
  }

  get state(): LeaseState {
    if (this.#released) return "released";
    return this.#clock.now() < this.expiresAt ? "live" : "expired";
  }

  release(): void {
    this.#released = true;
  }

  assertLive(): void {
    const { state } = this;
    if (state !== "live")
      throw refusal("stale_launch_context", `This App's launch is ${state}. Reopen the App.`);
  }
}
