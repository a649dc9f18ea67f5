import { groupBy } from "../../collections.js";
import { expectedOf, listChoices } from "../../schema/expected.js";
import { own, refName, type Schema } from "../../schema/schema.js";
import { block, indent, inline, quote, when } from "./code.js";
import { checkFields, variablesOf } from "./containers.js";
import type { Context } from "./context.js";
import { isLeaf, ownTest } from "./leaf-tests.js";
import { fieldOf, fieldsFor } from "./reading.js";
import { type Tag, type TagValue, tagOf } from "./tags.js";

interface Arm {
  schema: Schema;
  /** What an issue calls it. */
  name: string | undefined;
  /** For the name of its function. */
  label: string;
}

export const flatArms = (schema: Schema): Schema[] => schema.anyOf?.flatMap(flatArms) ?? [schema];

const shownAtMost = 3;

function armsOf(schemas: readonly Schema[], tag: Tag | undefined): Map<Schema, Arm> {
  const tagValues = new Map<Schema, string[]>(schemas.map((schema) => [schema, []]));
  for (const [value, allowed] of tag?.cases ?? []) {
    if (value !== undefined) for (const schema of allowed) tagValues.get(schema)?.push(JSON.stringify(value));
  }
  return new Map(
    [...tagValues].map(([schema, values]) => {
      const keys = schema.required?.slice(0, shownAtMost) ?? [];
      const tags = [...values.slice(0, shownAtMost), ...(values.length > shownAtMost ? ["…"] : [])];
      const shown = tags.length > 0 ? `${tag?.key}: ${tags.join(" | ")}` : keys.join(", ");
      const name = schema.$ref ? refName(schema.$ref) : shown && `{ ${shown} }`;
      const label = values[0] ?? keys[0] ?? schema.type ?? "arm";
      return [schema, { schema, label, name: (schemas.length > 1 && name) || undefined }];
    }),
  );
}

const callOf = ({ schema, label }: Arm, context: Context): string =>
  `${context.explainer(schema, label)}(value)`;

/** Tries each arm until one fits. */
function firstFit(arms: readonly Arm[], expected: string, context: Context): string[] {
  const tries = arms.map(
    (arm, at) => `const arm${at + 1} = ${at > 0 ? `arm${at} && ` : ""}${callOf(arm, context)};`,
  );
  const named = arms.map(({ name }, at) => `[arm${at + 1}${name ? `, ${quote(name)}` : ""}]`);
  const closest = context.scope.runtime("closest");
  return [...tries, `return arm${arms.length} && ${closest}(value, ${expected}, [${named.join(", ")}]);`];
}

/** What is left to check of an arm that its tag has settled, if that can be written in place. */
function restOf(schema: Schema, key: string): Schema | undefined {
  const { type, properties = {}, required = [], minProperties } = schema;
  // Through a reference or an intersection, a tag's listed values may be more than it allows.
  const tag = own(properties, key);
  if (type !== "object" || minProperties || !tag || !isLeaf(tag)) return undefined;
  return {
    ...schema,
    properties: { ...properties, [key]: {} },
    required: required.filter((name) => name !== key),
  };
}

function byTag(
  { key, cases }: Tag,
  arms: ReadonlyMap<Schema, Arm>,
  expected: string,
  context: Context,
): string[] {
  const { scope } = context;
  const settled = new Set([...cases.values()].flatMap((allowed) => (allowed.length === 1 ? allowed : [])));
  const rests = [...settled].flatMap((schema) => restOf(schema, key) ?? []);
  const fields = fieldsFor(rests, scope, key);
  const inPlace: string[][] = [];
  const clauseOf = (allowed: readonly Arm[]): string[] => {
    const [only] = allowed;
    if (!only || allowed.length > 1) return firstFit(allowed, expected, context);
    const returning = (mismatches: string): string =>
      `return ${scope.runtime("asArm")}(${mismatches}, ${quote(only.name ?? key)});`;
    const rest = restOf(only.schema, key);
    if (!rest) return [returning(callOf(only, context))];
    const checks = checkFields(rest, fields, context.labelled(only.label));
    inPlace.push(checks);
    return [...checks, checks.length > 0 ? returning("mismatches") : "return undefined;"];
  };
  const positions = new Map([...arms.keys()].map((schema, at) => [schema, at]));
  const groups = groupBy(cases, ([, schemas]) => schemas.map((schema) => positions.get(schema)).join());
  const caseOf = (value: TagValue): string => `case ${value === undefined ? "undefined" : quote(value)}:`;
  const clauses = [...groups.values()].flatMap((group) => {
    const labels = group.map(([value]) => caseOf(value));
    const allowed = (group[0]?.[1] ?? []).flatMap((schema) => arms.get(schema) ?? []);
    const clause = clauseOf(allowed);
    return allowed.length > 1
      ? [...labels.slice(0, -1), ...block(labels.at(-1) ?? "", clause)]
      : [...labels, ...indent(clause)];
  });
  const tags = listChoices(
    [...cases.keys()].filter((value) => value !== undefined).map((value) => JSON.stringify(value)),
  );
  const unknownTag = `return ${scope.runtime("add")}(undefined, ${quote(key)}, ${quote(tags)});`;
  // An arm's own function refuses an inherited tag, so the switch often need not.
  const needsFields = inPlace.length > 0 || cases.has(undefined);
  const tag = needsFields ? fields.read(key) : fieldOf(key, scope, "value");
  return [
    ...when(`!${scope.runtime("isRecord")}(value)`, `return ${expected};`),
    ...variablesOf(inPlace.flat(), context),
    ...(needsFields ? fields.declare() : []),
    ...block(`switch (${tag})`, [...clauses, "default:", ...indent([unknownTag])]),
  ];
}

/** The statements for a union with at least one arm that is no leaf. */
export function unionBody(schema: Schema, context: Context): string[] {
  const { scope } = context;
  const { definitions } = scope.program;
  const leaves = flatArms(schema).filter(isLeaf);
  const others = flatArms(schema).filter((arm) => !isLeaf(arm));
  const expected = quote(expectedOf(schema, definitions));
  const tag = tagOf(others, definitions);
  const arms = armsOf(others, tag);
  return [
    ...(leaves.length > 0
      ? when(inline(ownTest({ anyOf: leaves }, "value", scope)), "return undefined;")
      : []),
    ...(tag ? byTag(tag, arms, expected, context) : firstFit([...arms.values()], expected, context)),
  ];
}
