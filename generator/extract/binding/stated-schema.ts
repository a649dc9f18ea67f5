import { parse, type ParseError } from "jsonc-parser";
import { type Definitions, type Json, refTo, type Schema } from "../../schema/schema.js";
import type { MentionedKey } from "./mentioned-keys.js";
import type { Sentence } from "./sentences.js";
import { type PhraseScope, typeInCode, typeNamedBy } from "./type-phrases.js";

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
  const cells = row.match(/(?:`[^`]*`|[^`|])+/g)?.map((cell) => cell.trim()) ?? [];
  return cells
    .filter((cell) => typeCell.test(cell))
    .map((cell) => typeNamedBy(cell, scope))
    .find(Boolean);
}

/** The type that the prose gives the mentioned key, or the property below it. `next` is the sentence after. */
export function statedSchema(
  mention: MentionedKey,
  next: Sentence | undefined,
  definitions: Definitions,
): Schema | undefined {
  const { sentence, span, annotation, below } = mention;
  if (sentence.describes) return below.length === 0 || mention.holder ? refTo(sentence.describes) : undefined;
  const scope = { at: sentence.at, definitions };
  if (annotation) return annotatedValue(mention) ? undefined : typeInCode(annotation, scope);
  const [before = "", after = ""] = sentence.text.split(`\`${span}\``);
  if (after.startsWith(" | ")) return typeInRow(after, scope);
  const verb = /\bsets? (?:the )?$/i.test(before)
    ? /^[\w ]{0,30}? to /
    : /^,? (?:which |whose value )?(?:is|holds|contains|MUST be) |^, (?=an? )/;
  const phrase = verb.test(after)
    ? after.replace(verb, "")
    : /^(?:Its|The) value (?:is|MUST be) (.*)/.exec(next?.text ?? "")?.[1];
  return phrase && /^(?:(?:an?|the|either|one of) |`)/.test(phrase) ? typeNamedBy(phrase, scope) : undefined;
}
