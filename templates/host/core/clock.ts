import { HostError } from "../runtime/host-error.js";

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

/** Makes an id for a thing of the given kind, such as `view` or `lease`. */
export type Ids = (kind: string) => string;

/** `view-1`, `view-2`, `lease-1` and so on. */
export function countingIds(): Ids {
  const counts = new Map<string, number>();
  return (kind) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return `${kind}-${count}`;
  };
}

/** Taken at load, so that a test runner's fake timers don't stop a host. */
const realTimeout = setTimeout;

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => realTimeout(resolve, milliseconds));

/** Whether `promise` resolves in time. It leaves no timer behind. */
export async function within(milliseconds: number, promise: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  return Promise.race([promise.then(() => true), late]).finally(() => clearTimeout(timer));
}
