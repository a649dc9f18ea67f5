import type { Position } from "../../diagnostics/diagnostic.js";
import type { Party, Section, Statement } from "../../model/facts.js";
import { isVendorName } from "./wire.js";

/** A statement of the prose, or the comment above a declaration. */
export interface Sentence {
  /** With its code in backticks. */
  text: string;
  /** The text without its code. */
  words: string;
  spans: string[];
  section: string;
  at?: Position;
  actor?: Party;
  deprecation?: boolean;
  /** The declared type that it is the comment of. */
  describes?: string;
}

const codeSpan = /`([^`]+)`/g;

export const spansOf = (text: string): string[] => [...text.matchAll(codeSpan)].map(([, span = ""]) => span);

const split = (text: string) => ({ text, words: text.replace(codeSpan, " "), spans: spansOf(text) });

export function sentenceOf({ text = "", section, at, actor, deprecation }: Statement): Sentence {
  return { ...split(text), section, at, actor, deprecation };
}

/** Comments often leave the backticks off a key or a method. */
export function commentOf(describes: string, comment: string, section: string, at: Position): Sentence {
  const quoted = comment.replace(/`[^`]*`|[^\s`]+/g, (token) =>
    token.startsWith("`") || !/\/|\["|^x-/.test(token) ? token : token.replace(/^.*[^.,;:]/, "`$&`"),
  );
  return { ...split(quoted), section, at, describes };
}

/** A heading that is a vendor's name introduces a method, unless that name is known to be a key. */
export function headingOf({ id, title }: Section): Sentence[] {
  return isVendorName(title) ? [{ ...split(`The \`${title}\` method.`), section: id }] : [];
}

/** Of the `names` in a deprecation notice, the one that goes: not its replacement. */
export function deprecatedName(sentence: Sentence, names: readonly string[]): string | undefined {
  if (!sentence.deprecation) return undefined;
  const { text } = sentence;
  const replaced = /\b(?:instead of|in place of|rather than|replaces|supersedes)\b(.*)/i.exec(text)?.[1];
  const subject = replaced ?? text.split(/\b(?:use|prefer|in favou?r of|replaced by|migrate to)\b/i)[0] ?? "";
  const [first] = spansOf(subject).flatMap((span) => names.filter((name) => span.includes(name)));
  return first;
}
