import { useEffect, useRef, useSyncExternalStore } from "react";
import type { Live } from "../runtime/live.js";

const none = { subscribe: () => () => {}, get: () => undefined };

/** The current value of any `Live` of the client, or of a draft. */
export function useLive<T>(source: Pick<Live<T>, "get" | "subscribe"> | undefined): T | undefined {
  const { subscribe, get } = source ?? none;
  return useSyncExternalStore(subscribe, get, get);
}

/** Listens while the component is mounted, with the listener of its last render. */
export function useListener<Args extends unknown[]>(
  listen: (listener: (...args: Args) => unknown) => () => void,
  listener: (...args: Args) => unknown,
): void {
  const latest = useRef(listener);
  useEffect(() => {
    latest.current = listener;
  });
  useEffect(() => listen((...args) => latest.current(...args)), [listen]);
}
