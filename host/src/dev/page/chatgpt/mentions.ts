import type { ResourceLink } from "@extgen/sdk/openai";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../socket.js";

const typingPauseMs = 120;

export interface Found {
  readonly query: string;
  readonly items: readonly ResourceLink[];
  readonly error?: string;
}

/** The text before a mention that is being typed, and what follows its `@`. */
export function splitMention(text: string): { before: string; query: string } | undefined {
  const match = /(?<=^|\s)@([^@]*)$/.exec(text);
  return match ? { before: text.slice(0, match.index), query: match[1] ?? "" } : undefined;
}

/** The server's answer to `query`. Undefined until it has come: an answer to an older query is dropped. */
export function useMentions(query: string | undefined): Found | undefined {
  const [found, setFound] = useState<Found>();
  useEffect(() => {
    if (query === undefined) return setFound(undefined);
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answer = await ask("searchMentions", { query }).then(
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
