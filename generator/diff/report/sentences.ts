import type { Change, Side } from "../change.js";

export interface Quote {
  side: Side;
  text: string;
  /** Whether the other side has a sentence with mostly the same words. */
  reworded: boolean;
}

export const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

function areAlike(a: string, b: string): boolean {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return shared * 2 > Math.max(ours.size, theirs.size);
}

/** The sentences of a change in reading order: each reworded one beside its old form, then the rest. */
export function quotesOf({ sentences: { old = [], new: next = [] } = {} }: Change): Quote[] {
  const paired = next.map((text, index) => areAlike(text, old[index] ?? ""));
  const alone = (side: Side, texts: string[]) =>
    texts.filter((_, index) => !paired[index]).map((text) => ({ side, text, reworded: false }));
  const pairs = next.flatMap((text, index): Quote[] =>
    paired[index]
      ? [
          { side: "old", text: old[index] ?? "", reworded: true },
          { side: "new", text, reworded: true },
        ]
      : [],
  );
  return [...pairs, ...alone("old", old), ...alone("new", next)];
}

export const quoteLines = (change: Change): string[] =>
  quotesOf(change).map(({ side, text }) => `${side === "old" ? "Was" : "Now"}: ${text}`);
