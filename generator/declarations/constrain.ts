import { familyOf, type Json, type JsonType, jsonTypeOf, literalsOf, type Schema } from "../schema/schema.js";
import { annotationsOf, leavesOf, type Lookup } from "./shapes.js";

/** Keywords for each JSON type that a constraint can bear on. Those for `number` serve integers too. */
export type Constraint = Partial<Record<JsonType, Schema>>;

function keywordsFor(schema: Schema, constraint: Constraint): Schema | undefined {
  return schema.type && !literalsOf(schema) ? constraint[familyOf(schema.type)] : undefined;
}

/** Beside a reference or a combinator stand only annotations, so the keywords go in a part of their own. */
export function alongside(schema: Schema, keywords: Schema): Schema {
  const { description: _text, default: _value, deprecated: _flag, ...shape } = schema;
  return { allOf: [...(shape.allOf ?? [shape]), keywords], ...annotationsOf(schema) };
}

function constrainNamed(schema: Schema, constraint: Constraint, lookup: Lookup): Schema {
  const leaves = leavesOf(schema, lookup);
  if (!leaves.some((leaf) => keywordsFor(leaf, constraint)) || leaves.some((leaf) => !leaf.type))
    return schema;
  const types = new Set(leaves.flatMap(({ type }) => (type ? [familyOf(type)] : [])));
  const [only, ...others] = [...types].map((type): Schema => ({ type, ...constraint[type] }));
  if (!only) return schema;
  const last = schema.allOf?.at(-1);
  if (schema.allOf && last && keywordsFor(last, constraint)) {
    return { ...schema, allOf: schema.allOf.with(-1, constrain(last, constraint, lookup)) };
  }
  return alongside(schema, others.length > 0 ? { anyOf: [only, ...others] } : only);
}

/** `schema` with `constraint` on each alternative that it bears on, or the same object if there is none. */
function constrain(schema: Schema, constraint: Constraint, lookup: Lookup): Schema {
  if (schema.$ref || schema.allOf) return constrainNamed(schema, constraint, lookup);
  if (schema.anyOf) {
    const anyOf = schema.anyOf.map((arm) => constrain(arm, constraint, lookup));
    return anyOf.some((arm, index) => arm !== schema.anyOf?.[index]) ? { ...schema, anyOf } : schema;
  }
  const keywords = keywordsFor(schema, constraint);
  if (!keywords) return schema;
  const clashes = (["pattern", "format"] as const).some(
    (key) => schema[key] && keywords[key] && schema[key] !== keywords[key],
  );
  return clashes ? alongside(schema, { type: schema.type, ...keywords }) : { ...schema, ...keywords };
}

/** The same, for the items of a list. */
export function constrainItems(schema: Schema, constraint: Constraint, lookup: Lookup): Schema {
  if (schema.anyOf) {
    const anyOf = schema.anyOf.map((arm) => constrainItems(arm, constraint, lookup));
    return anyOf.some((arm, index) => arm !== schema.anyOf?.[index]) ? { ...schema, anyOf } : schema;
  }
  const items = schema.items && constrain(schema.items, constraint, lookup);
  return items === schema.items ? schema : { ...schema, items };
}

/** A constraint on strings or numbers, written on a list of them, is meant for its items. */
export function constrainValues(schema: Schema, constraint: Constraint, lookup: Lookup): Schema {
  const constrained = constrain(schema, constraint, lookup);
  return constrained === schema ? constrainItems(schema, constraint, lookup) : constrained;
}

/** Whether `value` is of a type, or among the literals, that `schema` allows. */
export function suits(schema: Schema, value: Json, lookup: Lookup): boolean {
  return leavesOf(schema, lookup).some(
    (leaf) => literalsOf(leaf)?.includes(value) ?? (!leaf.type || familyOf(leaf.type) === jsonTypeOf(value)),
  );
}
