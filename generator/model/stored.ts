import type { Extract, Fact, Facts, NamedType } from "./facts.js";
import { mapFacts, mapSchemas } from "./map-facts.js";
import type { Model } from "./model.js";

type AnyFact = Fact & Pick<NamedType, "comments"> & { text?: string; terms?: string; value?: unknown };

/** A fact without its sentence, its example or the descriptions of its schemas. It keeps its position. */
export const withoutWords = ({ text: _text, value: _value, ...fact }: AnyFact): Fact =>
  mapSchemas(fact, ({ description: _, ...node }) => node);

/** A fact with nothing that points into a source text or quotes it. */
function withoutSource({ at: _at, text: _text, terms: _terms, ...fact }: AnyFact): AnyFact {
  if (!fact.comments) return fact;
  return { ...fact, comments: fact.comments.map(({ path, fingerprint }) => ({ path, fingerprint })) };
}

/** The facts of a document, and none of its sentences, comments or examples. */
export const withoutProse = <F extends Partial<Facts>>(facts: F): F =>
  mapFacts(facts, (fact) => withoutSource(withoutWords(fact)));

/** The shapes of an extract with no comments and no positions. */
export const bareShapes = ({ types, slots, operations }: Extract): Model["upstream"] =>
  withoutProse({ types, slots, operations });

/** A model as it is written to disk. */
export const storedModel = (model: Model): Model => mapFacts(model, withoutSource);
