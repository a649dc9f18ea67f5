import type { Change, Side } from "../change.js";

export interface Quote {
  side: Side;
  text: string;
  /** Whether the other side has a sentence with mostly the same words. */
  reworded: boolean;
  /** For a sentence that changed in one small place, what stood there. */
  replaces?: string;
}

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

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

/** Words with which a sentence sets a default, a limit or an end, rather than explains. */
const cues =
  /\b(?:defaults?|omit\w*|unless|not|never|(?<!-)only|unsupported|deprecated|at (?:most|least)|up to)\b/gi;
const numbersOf = (text: string) => String(text.match(/\d+(?:\.\d+)?/g));

const mostReplaced = 3;

/** The few words of `before` that gave way to a few others, if that is the whole edit. */
function replacedIn(before: string, after: string): string | undefined {
  const [old = [], next = []] = [before, after].map((text) => [
    ...(text.replace(/[.:]$/, "").match(/(?:`[^`]*`|\S)+/g) ?? []),
  ]);
  const start = old.findIndex((word, index) => word !== next[index]);
  const end = old.toReversed().findIndex((word, index) => word !== next.at(-1 - index));
  const sizes = [old, next].map(({ length }) => length - start - end);
  const isSmall = start >= 0 && end >= 0 && sizes.every((size) => size > 0 && size <= mostReplaced);
  return isSmall ? old.slice(start, old.length - end).join(" ") : undefined;
}

const haveSameWords = (a: string, b: string) =>
  String([...wordsOf(a)].sort()) === String([...wordsOf(b)].sort());

/** The few sentences of a section that are likeliest to need action. The others stay folded. */
export function highlightsOf(changes: readonly Change[], most: number): Quote[] {
  const telling = changes.flatMap((change) =>
    quotesOf(change).flatMap((quote, index, all) => {
      const own = String(quote.text.toLowerCase().match(cues) ?? "");
      if (!quote.reworded) return own ? [quote] : [];
      const before = quote.side === "new" ? all[index - 1]?.text : undefined;
      if (before === undefined) return [];
      const differs =
        own !== String(before.toLowerCase().match(cues) ?? "") || numbersOf(before) !== numbersOf(quote.text);
      // A small edit is seldom made for style.
      const replaces = replacedIn(before, quote.text);
      return differs || replaces || haveSameWords(before, quote.text) ? [{ ...quote, replaces }] : [];
    }),
  );
  // What is said now comes before what is no longer said, and a sentence with more cues and code first.
  const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const weight = ({ text }: Quote) => count(text, cues) * 100 + count(text, /`/g);
  const isOld = (quote: Quote) => Number(quote.side === "old");
  return telling.sort((a, b) => isOld(a) - isOld(b) || weight(b) - weight(a)).slice(0, most);
}
