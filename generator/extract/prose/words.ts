import { hash } from "node:crypto";

// Supplements cite the ids and fingerprints that are made from these words, so a change here outdates them.

/** Words whose coming and going changes no meaning. Negations, quantifiers and conditions are not among them. */
const filler = new Set(
  `a an the this that these those it its they them their you your we our is are was were be been being do does did
  has have had will would of to in on at as by for with from into via through and but so then also however therefore
  thus instead which who whose there here such currently now still yet simply just please note normally typically
  generally mcp e.g i.e example below above following s`.split(/\s+/),
);

const token =
  /[\p{L}\p{N}]+(?:(?<=\d)[.-]\d+|(?<=\b[ei])\.[ge]\b)*|(?<=")[^\s\w"]{1,3}(?=")|[^\s\p{L}\p{N}.,;:!?()"'|*_–—-]/gu;

/** Words in lower case, code marks and meaningful symbols. Punctuation leaves no trace. */
export const tokensOf = (words: string): string[] => words.toLowerCase().match(token) ?? [];

/** The words that carry meaning, as they are written. */
export const contentWords = (words: string): string[] =>
  tokensOf(
    words
      .replace(/\b(?:cannot|can't)\b/gi, "can not")
      .replace(/\bwon't\b/gi, "not")
      .replace(/n't\b/gi, " not")
      .replace(/\bun(?=supported|available)/gi, "not "),
  ).filter((word) => !filler.has(word));

/** The words of a name or a path, as in `_meta["acme/openTab"]`. */
export const wordsInCode = (span: string): string[] => span.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** One spelling for `a.b` and `a["b"]`, and for an object however it is spaced. */
export const normalCode = (span: string): string =>
  span
    .replace(/\[["']([^"']*)["']\]/g, ".$1")
    .replaceAll("'", '"')
    .replaceAll(" ", "");

export const fingerprintOf = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts)).slice(0, 6);
