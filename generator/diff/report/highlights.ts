import type { Change } from "../change.js";
import { quotesOf, wordsOf } from "./sentences.js";

/** A sentence about behaviour that is worth reading without unfolding the report. */
export interface Highlight {
  change: Change;
  text: string;
  /** A lower one is shown first. */
  rank: number;
}

export const ranks = { defaultOrFigure: 0, newSection: 1, platformLimit: 2, deprecation: 3, other: 4 };

const defaults = /\b(?:defaults?|omit\w*)\b/i;
const limits = /\b(?:unless|not|never|(?<!-)only|unsupported|deprecated|at (?:most|least)|up to)\b/gi;

const limitsIn = (text: string) => String(text.toLowerCase().match(limits) ?? "");
const figuresIn = (text: string) => String(text.replace(/`[^`]*`|^\(\d+\)/g, "").match(/\d+(?:\.\d+)?/g));
const wordSet = (text: string) => String([...wordsOf(text)].sort());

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

/** A rewording has no rank. An edit of a word or two, or of their order, is seldom made for style. */
function rankOf(text: string, before: string | undefined): number | undefined {
  if (before === undefined) {
    if (defaults.test(text)) return ranks.defaultOrFigure;
    return limitsIn(text) ? (/^On [^:]{1,40}:/.test(text) ? ranks.platformLimit : ranks.other) : undefined;
  }
  const small = replacedIn(before, text) !== undefined || wordSet(before) === wordSet(text);
  if (figuresIn(before) !== figuresIn(text) || defaults.test(text)) return ranks.defaultOrFigure;
  if (limitsIn(before) !== limitsIn(text)) return ranks.other;
  return small ? ranks.other : undefined;
}

/** What the new version says of behaviour, the likeliest to need action first. */
export function highlightsOf(
  changes: readonly Change[],
  sectionsWithRules: ReadonlySet<string | undefined>,
): Highlight[] {
  const found = changes.flatMap((change): Highlight[] => {
    const quotes = quotesOf(change);
    // An extract or a model has no sentences, and then the message is all there is.
    if (quotes.length === 0) return [{ change, text: change.message, rank: ranks.other }];
    return quotes.flatMap(({ side, text, reworded }, index) => {
      if (/^Deprecated\b/.test(text) && (side === "new" || !reworded)) {
        return { change, rank: ranks.deprecation, text: side === "new" ? text : `No longer says: ${text}` };
      }
      if (side === "old") return [];
      const before = reworded ? quotes[index - 1]?.text : undefined;
      // A new section is summed up by its rules, or with none by all that it says, and never by one remark.
      const whole = sectionsWithRules.has(change.section) ? undefined : ranks.newSection;
      const rank = change.inNewSection ? whole : rankOf(text, before);
      const replaced = before && replacedIn(before, text);
      return rank === undefined ? [] : { change, rank, text: replaced ? `${text} (Was: ${replaced})` : text };
    });
  });
  return found.sort((a, b) => a.rank - b.rank);
}
