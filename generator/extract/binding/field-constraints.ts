import { groupBy } from "../../collections.js";
import { constrainedBy } from "../../declarations/index.js";
import type { Fact } from "../../model/facts.js";
import type { Definitions, Schema } from "../../schema/schema.js";
import { mapDeep, nodesOf } from "../../schema/walk.js";
import { wordsOf } from "./declared-types.js";
import { phrases } from "./phrases.js";
import type { Sentence } from "./sentences.js";

type Holder = Fact & { schema: Schema; name?: string };

/** What a sentence asks of one field, whatever the case. Without code, the field follows a word of its type's name. */
function claimOf({ text, lead }: Sentence) {
  const match = lead === undefined && phrases.fieldRule.exec(text);
  if (!match) return undefined;
  const [, coded, owner, plain, phrase = ""] = match;
  const isConditional = /\b(?:if|when|unless|for|on|in)\b/i.test(phrase.replace(/\bin the range\b/, ""));
  return isConditional ? undefined : { key: coded ?? plain ?? "", owner, phrase };
}

/**
 * Puts the constraints of "`count` MUST be between 1 and 5" on that field, when just one type or key in
 * the sentence's section has it.
 */
export function constrainFields(
  holders: readonly Holder[],
  sentences: readonly Sentence[],
  definitions: Definitions,
): void {
  const bySection = groupBy(holders, ({ section }) => section);
  for (const sentence of sentences) {
    const claim = !sentence.describes && claimOf(sentence);
    if (!claim) continue;
    const { key, owner, phrase } = claim;
    const has = (node: Schema) => Object.hasOwn(node.properties ?? {}, key);
    const places = (bySection.get(sentence.section) ?? [])
      .filter(({ name = "" }) => owner === undefined || wordsOf(name).includes(wordsOf(owner).join()))
      .flatMap((holder) => nodesOf(holder.schema).flatMap((node) => (has(node) ? holder : [])));
    const [holder, another] = places;
    if (!holder || another) continue;
    const before = JSON.stringify(holder.schema);
    holder.schema = mapDeep(holder.schema, (node) => {
      const property = has(node) && node.properties?.[key];
      if (!property) return node;
      const constrained = constrainedBy(property, phrase.replace(/^MUST be (?=an? )/, ""), definitions);
      return { ...node, properties: { ...node.properties, [key]: constrained } };
    });
    if (JSON.stringify(holder.schema) !== before)
      holder.origins = { ...holder.origins, constraints: "prose" };
  }
}
