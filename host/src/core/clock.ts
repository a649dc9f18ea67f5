import { HostError } from "@extgen/sdk/internal";

export interface Clock {
  /** Milliseconds since the epoch. */
  now(): number;
}

export interface FakeClock extends Clock {
  advance(milliseconds: number): void;
}

/** `base`, plus whatever it has been advanced by. */
export function advanceable(base: Clock): FakeClock {
  let offset = 0;
  return {
    now: () => base.now() + offset,
    advance(milliseconds) {
      if (!Number.isFinite(milliseconds) || milliseconds < 0) {
        throw new HostError("invalid-options", `Time can't advance by ${milliseconds} ms.`);
      }
      offset += milliseconds;
    },
  };
}

/** A clock that moves only when told to. Timeouts on a connection still run in real time. */
export const fakeClock = (start = Date.UTC(2026, 0, 1)): FakeClock => advanceable({ now: () => start });
