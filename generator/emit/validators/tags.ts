import { type Definitions, type Json, own, refName, type Schema } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { allowedLiterals } from "./leaf-tests.js";

/** `undefined` stands for an absent key. */
export type TagValue = Json | undefined;
type Values = TagValue[] | undefined;

/** The key that tells the arms of a union apart, with the arms that each of its values allows. */
export interface Tag {
  key: string;
  cases: Map<TagValue, Schema[]>;
}

/** Values that cover all that `schema` allows, from those that `ofPlain` finds. Undefined when there is no such list. */
function covering(schema: Schema, definitions: Definitions, ofPlain: (plain: Schema) => Values): Values {
  const known = new Map<string, Values>();
  const visit = (node: Schema): Values => {
    if (node.$ref) {
      // The entry made first ends a loop of references.
      if (!known.has(node.$ref))
        known.set(node.$ref, undefined).set(node.$ref, visit(definitions.get(refName(node.$ref)) ?? {}));
      return known.get(node.$ref);
    }
    if (node.allOf) return node.allOf.map(visit).findLast(Boolean);
    if (!node.anyOf) return ofPlain(node);
    const arms = node.anyOf.map(visit);
    return arms.every(Boolean) ? [...new Set(arms.flatMap((values) => values ?? []))] : undefined;
  };
  return visit(schema);
}

function valuesAt(arm: Schema, key: string, definitions: Definitions): Values {
  return covering(arm, definitions, (plain) => {
    const field = plain.type === "object" && own(plain.properties, key);
    const values = field ? covering(field, definitions, allowedLiterals) : undefined;
    return values && (plain.required?.includes(key) ? values : [...values, undefined]);
  });
}

function tagAt(key: string, arms: readonly Schema[], definitions: Definitions): Tag | undefined {
  const cases = new Map<TagValue, Schema[]>();
  for (const arm of arms) {
    const values = valuesAt(arm, key, definitions);
    if (!values) return undefined;
    for (const value of values) if (!cases.get(value)?.push(arm)) cases.set(value, [arm]);
  }
  return [...cases.values()].some((allowed) => allowed.length < arms.length) ? { key, cases } : undefined;
}

export function tagOf(arms: readonly Schema[], definitions: Definitions): Tag | undefined {
  for (const key of declaredKeys(shapesOf(arms.slice(0, 1), definitions)[0] ?? [])) {
    const tag = tagAt(key, arms, definitions);
    if (tag) return tag;
  }
  return undefined;
}
