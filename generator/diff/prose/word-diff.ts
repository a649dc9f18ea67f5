import { diffArrays } from "diff";

export interface Run {
  kind: "same" | "removed" | "added";
  /** Whole words, with code in backticks. */
  text: string;
}

/** Code is one word whatever it holds, so that no run ends inside it. */
const wordsOf = (sentence: string): string[] => sentence.match(/(?:(`+).*?\1(?!`)|\S)+/g) ?? [];

/** More edits than this are no rewording, and slow to find. */
const maxEditLength = 200;

/** Two forms of a sentence as runs of words, in reading order. */
export function wordDiff(old: string, next: string): Run[] {
  const parts = diffArrays(wordsOf(old), wordsOf(next), { maxEditLength }) ?? [
    { removed: true, added: false, value: [old] },
    { removed: false, added: true, value: [next] },
  ];
  return parts.map(({ added, removed, value }) => ({
    kind: added ? "added" : removed ? "removed" : "same",
    text: value.join(" "),
  }));
}
