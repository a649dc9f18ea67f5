import { useEffect, useState } from "preact/hooks";
import type { Mention, ShownComposer } from "../../protocol/state.js";
import { ask } from "../socket.js";

const typingPauseMs = 120;

export interface Found {
  readonly query: string;
  readonly items: readonly Mention[];
  readonly error?: string;
}

/** The server's answer to `query`. Undefined until it has come: an answer to an older query is dropped. */
export function useMentions(search: ShownComposer["search"], query: string | undefined): Found | undefined {
  const [found, setFound] = useState<Found>();
  useEffect(() => {
    if (query === undefined || !search) return setFound(undefined);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = await ask(search, { query }).then(
        (items) => ({ items }),
        ({ message }: Error) => ({ items: [], error: message }),
      );
      if (isCurrent) setFound({ query, ...answer });
    }, typingPauseMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [query]);
  return found?.query === query ? found : undefined;
}
