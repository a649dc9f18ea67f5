import type { Change, Side } from "../change.js";
import { wordDiff } from "../prose/word-diff.js";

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

/** How a report writes a quoted sentence. */
export interface QuoteStyle {
  /** What stands before an old sentence, a new one, and a word diff. */
  labels: Record<Side | "reworded", string>;
  /** Makes text safe for the report. */
  escape: (text: string) => string;
  removed: (escaped: string) => string;
  added: (escaped: string) => string;
}

/** The marks of `git diff --word-diff`. */
export const plainQuotes: QuoteStyle = {
  labels: { old: "Was:", new: "Now:", reworded: "Changed:" },
  escape: String,
  removed: (text) => `[-${text}-]`,
  added: (text) => `{+${text}+}`,
};

/** A line for each sentence that came or went, and one word diff for each that was reworded. */
export function quoteLines(change: Change, style = plainQuotes): string[] {
  const { labels, escape } = style;
  return quotesOf(change).flatMap(({ side, text, reworded }, index, all) => {
    if (!reworded) return `${labels[side]} ${escape(text)}`;
    if (side === "old") return [];
    const runs = wordDiff(all[index - 1]?.text ?? "", text);
    const shown = runs.map((run) =>
      run.kind === "same" ? escape(run.text) : style[run.kind](escape(run.text)),
    );
    return [labels.reworded, ...shown].join(" ");
  });
}
