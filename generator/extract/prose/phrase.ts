import type { Inline } from "../../markdown/document.js";

/** Stands for a code span, so that no pattern about words can match inside code. The parser drops it from text. */
export const codeMark = "\uFFFC";

/** Prose with one `codeMark` in `words` for each of `spans`. */
export interface Phrase {
  words: string;
  spans: string[];
}

export function phraseOf(inlines: readonly Inline[]): Phrase {
  const words = inlines.map(({ kind, value }) => (kind === "code" ? codeMark : value)).join("");
  const spans = inlines.filter(({ kind }) => kind === "code").map(({ value }) => value);
  return { words: words.replace(/ +/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').trim(), spans };
}

export const joined = (phrases: readonly Phrase[], separator: string): Phrase => ({
  words: phrases.map(({ words }) => words).join(separator),
  spans: phrases.flatMap(({ spans }) => spans),
});

/** The phrase with its code in backticks. */
export function textOf({ words, spans }: Phrase): string {
  let index = 0;
  return words.replaceAll(codeMark, () => `\`${spans[index++] ?? ""}\``);
}

const sentenceGap =
  /(?<=[.!?]["')\]]{0,2})(?<!\b(?:e\.g|i\.e|vs|cf|approx|incl|No|Fig)\.|["'(]\.["')]|\.\.\.) (?=["(]?(?:[\p{Lu}\d\uFFFC]|\p{Ll}\p{Lu}))/u;

export function sentencesOf({ words, spans }: Phrase): Phrase[] {
  let end = 0;
  return words.split(sentenceGap).map((sentence) => {
    const start = end;
    end += sentence.split(codeMark).length - 1;
    return { words: sentence, spans: spans.slice(start, end) };
  });
}
