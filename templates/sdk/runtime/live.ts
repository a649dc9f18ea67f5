/** A value that arrives later and may change. It fits React's `useSyncExternalStore` and Svelte's stores. */
export interface Live<T> {
  /** The current value, or `undefined` until there is one. */
  readonly get: () => T | undefined;
  /** Calls `listener` at once with the current value, if there is one, and then with each new one. Returns the function that stops it. */
  readonly subscribe: (listener: (value: T) => void) => () => void;
  /** The current value, or else the first to come. Rejects when it is known why none came. */
  readonly ready: () => Promise<T>;
}

export type Report = (error: unknown) => void;

/** Runs someone else's callback, which may throw or reject, without letting that stop the caller. */
export function guarded<T>(callback: (value: T) => unknown, value: T, report: Report): void {
  try {
    Promise.resolve(callback(value)).catch(report);
  } catch (error) {
    report(error);
  }
}

/**
 * `feed` gets the function that sets the value, and one that says why none has come. Setting
 * `undefined` leaves the value as it is.
 */
export function live<T>(
  report: Report,
  feed: (set: (value: T | undefined) => void, fail: (error: Error) => void) => void,
): Live<T> {
  const listeners = new Set<(value: T) => void>();
  let current: T | undefined;
  let failure: Error | undefined;
  let wake: () => void;
  const first = new Promise<void>((resolve) => (wake = resolve));

  feed(
    (value) => {
      if (value === undefined) return;
      current = value;
      wake();
      // One that subscribes meanwhile has been given this value already, and one may set a newer value.
      for (const listener of Array.from(listeners))
        if (listeners.has(listener) && current === value) listener(value);
    },
    (error) => {
      failure = error;
      wake();
    },
  );

  return {
    get: () => current,
    subscribe(listener) {
      const call = (value: T) => guarded(listener, value, report);
      listeners.add(call);
      if (current !== undefined) call(current);
      return () => void listeners.delete(call);
    },
    async ready() {
      await first;
      if (current === undefined) throw failure;
      return current;
    },
  };
}

/** Follows `source` through `pick`, which returns `undefined` to keep the last value. */
export const derived = <From, To>(
  source: Live<From>,
  report: Report,
  pick: (value: From) => To | undefined,
): Live<To> => live(report, (set) => source.subscribe((value) => set(pick(value))));
