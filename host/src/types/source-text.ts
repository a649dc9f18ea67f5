// A server's words, as they may stand in a source file.
import { printable } from "../core/printable.js";

export const literalOf = (value: unknown): string => printable(JSON.stringify(value));

/** `new` and `readonly` are safe too, since a colon follows. */
export const keyOf = (name: string): string => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : literalOf(name));

/** The text can neither end its comment nor add a tag to it. */
export const commentOf = (text: string): string =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line) => printable(line).trimEnd().replaceAll("*/", "*\\/"))
    .join("\n")
    .replace(/(?<!\w)@/g, "\\@");

/** Spelt as json-schema-to-typescript spells names, so that it leaves this one alone. */
export function typeNameOf(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .match(/[A-Za-z]+|\d+/g) ?? [];
  const name = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return /^[A-Z]/.test(name) ? name : `Tool${name}`;
}
