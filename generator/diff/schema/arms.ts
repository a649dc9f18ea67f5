import { expectedOf } from "../../schema/expected.js";
import {
  type Definitions,
  familyOf,
  type JsonType,
  literalsOf,
  own,
  refName,
  type Schema,
} from "../../schema/schema.js";
import { declaredKeys, requiredKeys } from "../../schema/shapes.js";
import { code, listed } from "../../text/wording.js";

/** A schema without combinators, and the named types through which it was reached. */
export interface Part {
  schema: Schema;
  via: readonly string[];
}

/** One alternative of a union. A value must meet all its parts. */
export interface Arm {
  parts: Part[];
  type?: JsonType;
  /** Whether this alternative alone is deprecated. */
  deprecated?: boolean;
}

/** Past these, a schema is compared as a whole, with no place given inside it. */
const mostCombinations = 256;
const mostVisits = 50_000;
const longestChain = 100;

/** The alternatives that meet all of `schemas`, with one for each value of an enum. */
export function armsOf(schemas: readonly Schema[], definitions: Definitions): Arm[] | undefined {
  let visits = 0;
  const combine = (lists: Arm[][]): Arm[] =>
    lists.reduce<Arm[]>(
      (arms, list) => {
        if (arms.length > 1 && arms.length * list.length > mostCombinations) visits = Infinity;
        if (visits > mostVisits) return [];
        return arms.flatMap((a) =>
          list
            .filter((b) => !a.type || !b.type || familyOf(a.type) === familyOf(b.type))
            .map((b) => ({ ...a, ...b, type: a.type ?? b.type, parts: [...a.parts, ...b.parts] })),
        );
      },
      [{ parts: [] }],
    );
  const expand = (schema: Schema, via: readonly string[]): Arm[] => {
    if (via.length > longestChain) visits = Infinity;
    if (++visits > mostVisits) return [];
    if (schema.$ref) {
      const name = refName(schema.$ref);
      return via.includes(name) ? [] : expand(definitions.get(name) ?? {}, [...via, name]);
    }
    if (schema.allOf) return combine(schema.allOf.map((part) => expand(part, via)));
    if (schema.anyOf) {
      return schema.anyOf.flatMap((member) =>
        expand(member, via).map((arm) => (member.deprecated ? { ...arm, deprecated: true } : arm)),
      );
    }
    const alternatives = schema.enum?.map((value): Schema => ({ ...schema, enum: undefined, const: value }));
    return (alternatives ?? [schema]).map((one) => ({ type: one.type, parts: [{ schema: one, via }] }));
  };
  const arms = combine(schemas.map((schema) => expand(schema, [])));
  return visits > mostVisits ? undefined : arms;
}

export const shapeOf = (arm: Arm): Schema[] => arm.parts.map((part) => part.schema);

/** The fields of an object that can hold only one value, as `kind: "tool"`. */
export function tagsOf(arm: Arm): string[] {
  const tags = shapeOf(arm).flatMap((schema) =>
    Object.keys(schema.properties ?? {}).flatMap((key) => {
      const values = literalsOf(own(schema.properties, key) || {});
      return values?.length === 1 && typeof values[0] === "string"
        ? [`${key}: ${JSON.stringify(values[0])}`]
        : [];
    }),
  );
  return [...new Set(tags)].sort();
}

export function describeArm(arm: Arm): string {
  const shape = shapeOf(arm);
  const literal = shape.find((schema) => schema.const !== undefined);
  if (literal) return code(JSON.stringify(literal.const));
  if (arm.type === "object") {
    const marks = [tagsOf(arm), requiredKeys(shape).sort(), declaredKeys(shape).sort()];
    const shown = marks.find((list) => list.length > 0);
    if (shown) return code(`{ ${shown.slice(0, 4).join(", ")}, … }`);
  }
  return describeKeywords(shape);
}

/** What `shape` asks of a value itself, whatever is inside it. */
export function describeKeywords(shape: readonly Schema[]): string {
  const texts = shape
    .filter((schema) => schema.type)
    .map((schema) => expectedOf({ ...schema, "x-expected": undefined }, new Map()));
  const telling = texts.filter((text) => text.split(" ").length > 2);
  const rules = shape.flatMap((schema) => schema["x-within"] ?? []).map((rule) => ` with ${rule.expected}`);
  const text = listed([...new Set(telling.length > 0 ? telling : texts)].sort()) || "any value";
  return text + rules.sort().join(" and");
}
