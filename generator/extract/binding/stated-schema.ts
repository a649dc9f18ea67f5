import { parse, type ParseError } from "jsonc-parser";
import { type Definitions, type Json, refTo, type Schema } from "../../schema/schema.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { phrases } from "./phrases.js";
import { around, cellsOf } from "./sentences.js";
import { type PhraseScope, typeInCell, typeInCode, typeNamedBy } from "./type-phrases.js";

/** An annotation such as `{}` is a value, and says no more than an example does. */
export function annotatedValue({ annotation }: MentionedKey): Json | undefined {
  if (!annotation || !/^[{[]/.test(annotation)) return undefined;
  const errors: ParseError[] = [];
  const value = parse(annotation, errors) as Json;
  return errors.length === 0 ? value : undefined;
}

const typeCell =
  /^(?:`[^`]+`$|(?:an? )?(?:non-?\w+ |positive )?(?:string|number|integer|boolean|object|array|list)\b)/i;

/** The first cell of a table's row that is a type. */
function typeInRow(row: string, scope: PhraseScope): Schema | undefined {
  return cellsOf(row)
    .filter((cell) => typeCell.test(cell))
    .map((cell) => typeNamedBy(cell, scope) ?? typeInCell(cell, scope))
    .find(Boolean);
}

/** The type that the prose gives the mentioned key, or the property below it. */
export function statedSchema(mention: MentionedKey, definitions: Definitions): Schema | undefined {
  const { sentence, span, annotation, below } = mention;
  if (sentence.describes) return below.length === 0 || mention.holder ? refTo(sentence.describes) : undefined;
  const scope = { at: sentence.at, definitions };
  if (annotation) return annotatedValue(mention) ? undefined : typeInCode(annotation, scope);
  const [before, after] = around(sentence, span);
  if (after.startsWith(" | ")) return typeInRow(after, scope);
  const own =
    phrases.valueIs.test(after) &&
    (/^[,:]|^ (?:which|is|holds|MUST) /.test(after) || /\bsets? (?:the )?$/i.test(before));
  const phrase = own
    ? after.replace(phrases.valueIs, "")
    : (phrases.valueIsNext.exec(sentence.next ?? "")?.[1] ?? "");
  const stated = /^(?:(?:an?|the|either|one of) |`)/.test(phrase) ? typeNamedBy(phrase, scope) : undefined;
  // "… these non-empty strings:" gives its type to each key that opens an item below.
  const listed = before === "" && /\b(?:these|the following) (.*)/i.exec(sentence.lead ?? "")?.[1];
  return (
    stated ?? (listed ? typeNamedBy(listed.replace(/\b(string|number|integer)s\b/, "$1"), scope) : undefined)
  );
}
