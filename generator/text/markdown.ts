import { fenced } from "./wording.js";
import { type Span, spansOf } from "./spans.js";

/** GitHub would turn these into links, mentions or references even when escaped, but not inside code. */
const linkable = /:\/\/|www\.|@|#\d|GH-\d|mailto:|xmpp:/i;

function withLinksAsCode(span: Span): Span[] {
  if (span.isCode || !linkable.test(span.text)) return [span];
  return span.text.split(/( +)/).map((text) => ({ isCode: linkable.test(text), text }));
}

/** A line with code in backticks, as inline markdown that shows just that line. */
export function inline(line: string): string {
  const joined: Span[] = [];
  for (const span of spansOf(line).flatMap(withLinksAsCode)) {
    // Two code spans that touch would merge their fences.
    const last = joined.at(-1);
    if (last?.isCode === span.isCode) last.text += span.text;
    else if (span.text) joined.push(span);
  }
  return joined
    .map(({ isCode, text }) => (isCode ? fenced(text) : text.replace(/[\\`*_~[\]<>&|$#]|:(?=\w)/g, "\\$&")))
    .join("")
    .trim()
    .replace(/^(\d*)([-+=.)])/, "$1\\$2");
}
