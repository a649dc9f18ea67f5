import { type Json, jsonTypeOf, literalsOf, refName, type Schema } from "../schema/schema.js";

/** The schema of a named type, when it can be had. */
export type Lookup = (name: string) => Schema | undefined;

export function oneOfValues(values: readonly Json[]): Schema {
  const distinct = [...new Set(values)];
  const [type, otherType] = new Set(distinct.map(jsonTypeOf));
  const typed = otherType ? {} : { type };
  if (type === "boolean" && !otherType && distinct.length === 2) return typed;
  return distinct.length === 1 ? { ...typed, const: distinct[0] } : { ...typed, enum: distinct };
}

/** The schemas that `schema` comes down to, through references and the given combinators. */
export function leavesOf(
  schema: Schema,
  lookup: Lookup,
  through: readonly ("anyOf" | "allOf")[] = ["anyOf", "allOf"],
): Schema[] {
  const leaves: Schema[] = [];
  const seen = new Set<Schema>();
  const pending = [schema];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    const target = node.$ref ? lookup(refName(node.$ref)) : undefined;
    const inner = target ? [target] : through.flatMap((key) => node[key] ?? []);
    if (inner.length === 0) leaves.push(node);
    for (const next of inner.toReversed()) pending.push(next);
  }
  return leaves;
}

export const annotationsOf = ({ description, default: fallback, deprecated }: Schema): Schema => ({
  ...(description !== undefined && { description }),
  ...(fallback !== undefined && { default: fallback }),
  ...(deprecated && { deprecated }),
});

/** What narrows a string, a number or the length of a list, which TypeScript has no way to say. */
export function constraintsOf(leaf: Schema): Schema {
  const keywords = Object.entries(leaf).filter(([key, value]) =>
    key === "type" ? value === "integer" : /^(?:min|max|exclusive|multipleOf|pattern|format)/.test(key),
  );
  return Object.fromEntries(keywords.sort(([a], [b]) => a.localeCompare(b)));
}

const hasOnly = (schema: Schema, keyword: keyof Schema): boolean =>
  keyword in schema && Object.keys(schema).length === 1;

/** Literals become one `enum` whether or not they have comments, so that a comment never changes a shape. */
export function unionOf(written: readonly Schema[]): Schema {
  const arms = written.flatMap((arm) => (hasOnly(arm, "anyOf") ? (arm.anyOf ?? []) : [arm]));
  const literals = arms.filter(literalsOf);
  const notes = literals.flatMap(({ const: value, description = "", deprecated }) => {
    const note = `${deprecated ? "Deprecated. " : ""}${description.replace(/\s+/g, " ")}`.trim();
    return note && value !== undefined ? [`- \`${JSON.stringify(value)}\`: ${note}`] : [];
  });
  const merged = oneOfValues(literals.flatMap((arm) => literalsOf(arm) ?? []));
  const anyOf = arms.flatMap((arm) => (arm === literals[0] ? [merged] : literalsOf(arm) ? [] : [arm]));
  const union = anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {});
  return notes.length > 0 ? { ...union, description: notes.join("\n") } : union;
}

export function intersectionOf(written: readonly Schema[]): Schema {
  const parts = written.flatMap((part) => (hasOnly(part, "allOf") ? (part.allOf ?? []) : [part]));
  // `string & {}` is how TypeScript keeps suggestions for an open set of literals.
  const said = parts.filter((part) => Object.keys(part).length > 0);
  const allOf = said.filter((part) => !(part.type === "object" && hasOnly(part, "type")));
  return allOf.length > 1 ? { allOf } : (allOf[0] ?? said[0] ?? {});
}

export interface Element {
  schema: Schema;
  kind: "required" | "optional" | "rest";
}

/** Undefined when an element follows the rest, which JSON Schema can't say. */
export function tupleOf(elements: readonly Element[]): Schema | undefined {
  const rest = elements.findIndex(({ kind }) => kind === "rest");
  if (rest >= 0 && rest < elements.length - 1) return undefined;
  const prefixItems = elements.flatMap(({ schema, kind }) => (kind === "rest" ? [] : [schema]));
  const minItems = elements.findLastIndex(({ kind }) => kind === "required") + 1;
  const items = elements[rest]?.schema;
  return {
    type: "array",
    ...(prefixItems.length > 0 && { prefixItems, minItems }),
    ...(items ? { items } : { maxItems: prefixItems.length }),
  };
}

export interface Member {
  schema: Schema | false;
  required: boolean;
}

/** An object type, in a form that is easy to take apart. */
export interface Members {
  named: Map<string, Member>;
  rest?: Schema;
}

export function objectOf({ named, rest }: Members): Schema {
  const entries = [...named];
  const required = entries.flatMap(([key, member]) => (member.required ? [key] : []));
  return {
    type: "object",
    ...(named.size > 0 && { properties: Object.fromEntries(entries.map(([key, it]) => [key, it.schema])) }),
    ...(required.length > 0 && { required }),
    ...(rest && { additionalProperties: rest }),
  };
}

function bothOf(first: Member | undefined, second: Member): Member {
  if (!first) return second;
  const schema = first.schema && second.schema && intersectionOf([first.schema, second.schema]);
  return { schema, required: first.required || second.required };
}

/** All the members of an object type, inherited ones too. Undefined for a union or any other type. */
export function membersOf(schema: Schema, lookup: Lookup): Members | undefined {
  const members: Members = { named: new Map() };
  for (const part of leavesOf(schema, lookup, ["allOf"])) {
    if (part.type !== "object") return undefined;
    const required = new Set(part.required);
    for (const [key, property] of Object.entries(part.properties ?? {})) {
      members.named.set(
        key,
        bothOf(members.named.get(key), { schema: property, required: required.has(key) }),
      );
    }
    members.rest = part.additionalProperties ?? members.rest;
  }
  return members;
}
