import { parse, type ParseError } from "jsonc-parser";
import { type Definitions, type Json, refTo, type Schema } from "../../schema/schema.js";
import type { MentionedKey } from "./mentioned-keys.js";
import type { Sentence } from "./sentences.js";
import { typeInCode, typeNamedBy } from "./type-phrases.js";

/** An annotation such as `{}` is a value, and says no more than an example does. */
export function annotatedValue({ annotation }: MentionedKey): Json | undefined {
  if (!annotation || !/^[{[]/.test(annotation)) return undefined;
  const errors: ParseError[] = [];
  const value = parse(annotation, errors) as Json;
  return errors.length === 0 ? value : undefined;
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
  const verb = /\bsets? (?:the )?$/i.test(before)
    ? /^[\w ]{0,30}? to /
    : /^,? (?:which )?(?:is|holds|contains|MUST be) |^, (?=an? )/;
  const phrase = verb.test(after)
    ? after.replace(verb, "")
    : /^(?:Its|The) value (?:is|MUST be) (.*)/.exec(next?.text ?? "")?.[1];
  return phrase && /^(?:(?:an?|the|either|one of) |`)/.test(phrase) ? typeNamedBy(phrase, scope) : undefined;
}
