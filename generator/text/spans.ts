import { printable } from "../diagnostics/format.js";

export interface Span {
  isCode: boolean;
  text: string;
}

/** Splits a line into text and inline code, with no control character left in either. */
export function spansOf(line: string): Span[] {
  const pieces = printable(line)
    .replace(/[\u2028\u2029]/g, " ")
    // In a job's log, GitHub takes this for a command wherever it stands.
    .replaceAll("##[", "## [")
    .split(/(`+)/);
  // For each run of backticks, the next run of the same length.
  const closers = new Map<number, number>();
  const latest = new Map<string | undefined, number>();
  for (let index = 1; index < pieces.length; index += 2) {
    const opener = latest.get(pieces[index]);
    if (opener !== undefined) closers.set(opener, index);
    latest.set(pieces[index], index);
  }

  const spans: Span[] = [];
  for (let index = 0; index < pieces.length; index++) {
    const closer = closers.get(index);
    const last = spans.at(-1);
    if (closer !== undefined) {
      const text = pieces.slice(index + 1, closer).join("");
      spans.push({ isCode: true, text: text.replace(/^ (.+) $/, "$1") });
      index = closer;
    } else if (last && !last.isCode) last.text += pieces[index];
    else spans.push({ isCode: false, text: pieces[index] ?? "" });
  }
  return spans;
}
