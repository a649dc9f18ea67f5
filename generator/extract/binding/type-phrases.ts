import { oncePer } from "../../collections.js";
import { constrainedBy, readTypeExpression } from "../../declarations/index.js";
import type { Position } from "../../diagnostics/diagnostic.js";
import { Reporter } from "../../diagnostics/reporter.js";
import type { Definitions, JsonType, Schema } from "../../schema/schema.js";
import { unionOf } from "./infer.js";
import { spansOf } from "./sentences.js";

/** Where a phrase stands, and the types that it may name. */
export interface PhraseScope {
  at?: Position;
  definitions: Definitions;
}

/** Pseudo-code and tables say `string` over and over. */
const typesRead = oncePer((_: Definitions) => new Map<string, Schema | undefined>());

export function typeInCode(code: string, { at, definitions }: PhraseScope): Schema | undefined {
  const known = typesRead(definitions);
  // Inline code is often no type at all, which is nothing to report.
  if (at && !known.has(code)) known.set(code, readTypeExpression(code, at, new Reporter(), definitions));
  return known.get(code);
}

const nouns: [RegExp, JsonType][] = [
  [/^(?:string|path|URL|URI)s?$/i, "string"],
  [/^bool(?:ean)?s?$/i, "boolean"],
  [/^int(?:eger)?s?$/i, "integer"],
  [/^numbers?$/i, "number"],
  [/^(?:array|list)s?$/i, "array"],
  [/^(?:object|map|record|dictionary)s?$/i, "object"],
];

/** Bounds the recursion of "a list of lists of …". */
const maxPhraseLength = 300;

function simpleType(phrase: string, scope: PhraseScope): Schema | undefined {
  const items = /^[^`]*?\b(?:array|list)s? of (.+)/i.exec(phrase)?.[1];
  if (items) {
    const each = simpleType(items, scope);
    return constrainedBy({ type: "array", ...(each && { items: each }) }, phrase);
  }
  const [code] = spansOf(phrase.split(/\s(?:of|containing|mapping|whose|that)\s/)[0] ?? "");
  if (code === "true" || code === "false") return { type: "boolean" };
  const coded = code && code !== "{}" ? typeInCode(code, scope) : undefined;
  // One literal is an example of the value, and not all that it may be.
  if (coded && (coded.const ?? null) === null) return coded;
  const words = phrase.replace(/`[^`]*`/g, " ").split(/\W+/);
  const [type] = words.flatMap((word) => nouns.flatMap(([noun, named]) => (noun.test(word) ? [named] : [])));
  return type && constrainedBy({ type }, phrase);
}

/** The type that a phrase names, such as "a non-empty string", "a list of `Pin` objects" or "`"a"` or `"b"`". */
export function typeNamedBy(phrase: string, scope: PhraseScope): Schema | undefined {
  const [value = ""] = phrase.slice(0, maxPhraseLength).split(/\s(?:on|in|when|if|for|so|with)\s/);
  const spans = spansOf(value);
  if (spans.length > 1 && spans.every((span) => /^"[^"]*"$/.test(span)))
    return typeInCode(spans.join(" | "), scope);
  const [first, ...others] = value
    .split(/,? or (?=an? |`|null\b)/)
    .map((arm) => (/^null\b/.test(arm) ? { type: "null" as const } : simpleType(arm, scope)));
  // In "an absolute or a relative path", the first part names no type of its own.
  if (!first) return others.length > 0 ? simpleType(value, scope) : undefined;
  const arms = [first, ...others].filter((arm) => arm !== undefined);
  if (arms.length <= others.length) return undefined;
  return unionOf(arms);
}

/** The type in a table's cell. Besides TypeScript and phrases, that may be JSON's name for one, as in `integer[]`. */
export function typeInCell(cell: string, scope: PhraseScope): Schema | undefined {
  const code = cell.replaceAll("`", "");
  const [, name = "", list] = /^(\w+)(\[\])?$/.exec(code) ?? [];
  const type = nouns.find(([noun]) => noun.test(name))?.[1];
  const named: Schema | undefined = type && (list ? { type: "array", items: { type } } : { type });
  return typeInCode(code, scope) ?? named ?? typeNamedBy(cell, scope);
}
