import { parse, type ParseError } from "jsonc-parser";
import { constrainedBy, readTypeExpression } from "../../declarations/index.js";
import { Reporter } from "../../diagnostics/reporter.js";
import { type Definitions, type Json, refTo, type Schema } from "../../schema/schema.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { type Sentence, spansOf } from "./sentences.js";

/** An annotation such as `{}` is a value, and says no more than an example does. */
export function annotatedValue({ annotation }: MentionedKey): Json | undefined {
  if (!annotation || !/^[{[]/.test(annotation)) return undefined;
  const errors: ParseError[] = [];
  const value = parse(annotation, errors) as Json;
  return errors.length === 0 ? value : undefined;
}

function typeIn(code: string, { at }: Sentence, definitions: Definitions): Schema | undefined {
  // Inline code is often no type at all, which is nothing to report.
  return at && readTypeExpression(code, at, new Reporter(), definitions);
}

/** The type that a phrase such as "a non-empty string" or "either `"a"` or `"b"`" names. */
function typeNamedBy(phrase: string, sentence: Sentence, definitions: Definitions): Schema | undefined {
  const [value = ""] = phrase.split(/\s(?:on|in|when|if|for|so|with)\s/);
  const spans = spansOf(value);
  if (spans.length > 1 && spans.every((span) => /^"[^"]*"$/.test(span))) {
    return typeIn(spans.join(" | "), sentence, definitions);
  }
  if (spans[0] && /^[A-Z]/.test(spans[0])) return typeIn(spans[0], sentence, definitions);
  const noun = /\b(?:(string|path|URL|URI)|(boolean)|(integer)|(number))\b/.exec(value);
  if (!noun) return undefined;
  const type = noun[1] ? "string" : noun[2] ? "boolean" : noun[3] ? "integer" : "number";
  return constrainedBy({ type }, value);
}

/** The type that the prose gives the mentioned key, or the property below it. `next` is the sentence after. */
export function statedSchema(
  mention: MentionedKey,
  next: Sentence | undefined,
  definitions: Definitions,
): Schema | undefined {
  const { sentence, span, annotation, below } = mention;
  if (sentence.describes) return below.length === 0 || mention.holder ? refTo(sentence.describes) : undefined;
  if (annotation) return annotatedValue(mention) ? undefined : typeIn(annotation, sentence, definitions);
  const [before = "", after = ""] = sentence.text.split(`\`${span}\``);
  const verb = /\bsets? (?:the )?$/i.test(before)
    ? /^[\w ]{0,30}? to /
    : /^,? (?:which )?(?:is|holds|contains|MUST be) /;
  const phrase = verb.test(after)
    ? after.replace(verb, "")
    : /^(?:Its|The) value (?:is|MUST be) (.*)/.exec(next?.text ?? "")?.[1];
  return phrase && /^(?:(?:an?|the|either|one of) |`)/.test(phrase)
    ? typeNamedBy(phrase, sentence, definitions)
    : undefined;
}
