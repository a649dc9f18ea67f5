import type { Schema } from "../schema/schema.js";
import { mapDeep } from "../schema/walk.js";
import type { Extract, Fact, Facts } from "./facts.js";
import type { Model } from "./model.js";

const undescribed = (schema: Schema): Schema => mapDeep(schema, ({ description: _, ...rest }) => rest);

const unplaced = <F extends Fact>(facts: readonly F[]): F[] => facts.map(({ at: _, ...rest }) => rest as F);

/** The same facts, with nothing that points into a source text or quotes its sentences. */
function withoutSource<F extends Facts>(facts: F): F {
  return {
    ...facts,
    types: unplaced(facts.types),
    operations: unplaced(facts.operations),
    slots: unplaced(facts.slots),
    errors: facts.errors && unplaced(facts.errors),
    resultTypes: facts.resultTypes && unplaced(facts.resultTypes),
    tables: unplaced(facts.tables),
    statements: unplaced(facts.statements).map(({ text: _, ...rest }) => rest),
    examples: unplaced(facts.examples),
    unread: facts.unread && unplaced(facts.unread),
  };
}

/** The shapes of an extract with no comments and no positions. */
export function bareShapes({ types, slots, operations }: Model["upstream"]): Model["upstream"] {
  return {
    types: unplaced(types).map((type) => ({ ...type, schema: undescribed(type.schema) })),
    slots: unplaced(slots).map((slot) => ({ ...slot, schema: undescribed(slot.schema) })),
    operations: unplaced(operations).map((operation) => ({
      ...operation,
      params: undescribed(operation.params),
      ...(operation.result && { result: undescribed(operation.result) }),
    })),
  };
}

/** What a pin stores: the facts of a document, and none of its sentences, comments or examples. */
export function withoutProse(extract: Extract, { positions = false } = {}): Extract {
  const examples = extract.examples.map(({ value: _, ...rest }) => rest);
  const bare = withoutSource({ ...extract, ...bareShapes(extract), examples });
  if (!positions) return bare;
  const placed = <F extends Fact>(facts: readonly F[], originals: readonly Fact[]): F[] =>
    facts.map((fact, index) => ({ ...fact, at: originals[index]?.at }));
  return {
    ...bare,
    types: placed(bare.types, extract.types),
    operations: placed(bare.operations, extract.operations),
    slots: placed(bare.slots, extract.slots),
    tables: placed(bare.tables, extract.tables),
    statements: placed(bare.statements, extract.statements),
    examples: placed(bare.examples, extract.examples),
  };
}

/** A model as it is written to disk. */
export const storedModel = (model: Model): Model => withoutSource(model);
