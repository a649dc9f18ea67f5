import type { Construct, Extension, TokenizeContext } from "micromark-util-types";

/** Of any file that is read, a stored model too. */
export const maxDocumentBytes = 16 * 1024 * 1024;

// remark's time grows with the square of each of the rest.

const maxCharacters = 2_000_000;
const maxLines = 40_000;
/** Lines that start a list item or are in a quote. */
const maxItems = 10_000;
/** Lists and block quotes inside each other. */
const maxNesting = 32;
/** The characters that can open or close inline markup, in one paragraph or table cell. */
const maxMarks = 1_000;

const count = (amount: number): string => amount.toLocaleString("en-US");

/** The message completes "This markdown …". */
export class MarkdownTooLarge extends Error {
  constructor(
    excess: string,
    readonly line = 1,
  ) {
    super(excess);
  }
}

const marker = String.raw`(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])`;
// A star after a space is more often a line of a doc comment than a bullet.
const inContainer = new RegExp(String.raw`^(?! +\*)[ \t]*${marker}`);
/** A line opens that many containers, or an item is indented as far as four columns for each would take it. */
const nestedTooDeeply = new RegExp(
  String.raw`^(?![-*_ \t]*$)(?:[ \t]*${marker}){${maxNesting + 1}}|^(?:[ >]{${4 * maxNesting + 1},}|\t{${maxNesting + 1},})${marker}`,
);

/** Throws for a text that would stall remark. */
export function checkSize(text: string): void {
  if (text.length > maxCharacters)
    throw new MarkdownTooLarge(`has more than ${count(maxCharacters)} characters`);
  const lines = text.split("\n", maxLines + 1);
  if (lines.length > maxLines) throw new MarkdownTooLarge(`has more than ${count(maxLines)} lines`);
  if (lines.filter((line) => inContainer.test(line)).length > maxItems)
    throw new MarkdownTooLarge(`has more than ${count(maxItems)} list items and quoted lines`);
  const deep = lines.findIndex((line) => nestedTooDeeply.test(line));
  if (deep >= 0) throw new MarkdownTooLarge(`nests lists or quotes more than ${maxNesting} deep`, deep + 1);
}

/** Counts marks as remark meets them, since only remark knows what is a paragraph and what is code. */
export function markLimit(): Extension {
  const counts = new WeakMap<TokenizeContext["events"], number>();
  const counter: Construct = {
    tokenize(_effects, _ok, nok) {
      const marks = (counts.get(this.events) ?? 0) + 1;
      counts.set(this.events, marks);
      if (marks <= maxMarks) return nok;
      throw new MarkdownTooLarge(
        `has more than ${count(maxMarks)} markup characters in one paragraph`,
        this.now().line,
      );
    },
  };
  return { text: Object.fromEntries(Array.from("*_[]<", (mark) => [mark.charCodeAt(0), counter])) };
}
