import { groupBy } from "../../collections.js";
import { expectedOf, listChoices } from "../../schema/expected.js";
import { refName, type Schema } from "../../schema/schema.js";
import { block, indent, inline, quote, when } from "./code.js";
import type { Context } from "./context.js";
import { isLeaf, ownTest } from "./leaf-tests.js";
import { fieldOf, ownFieldsOf } from "./reading.js";
import { type Tag, type TagValue, tagOf } from "./tags.js";

interface Arm {
  explain: string;
  /** What an issue calls it. */
  name: string | undefined;
}

export const flatArms = (schema: Schema): Schema[] => schema.anyOf?.flatMap(flatArms) ?? [schema];

function armsOf(schemas: readonly Schema[], tag: Tag | undefined, context: Context): Map<Schema, Arm> {
  const tagValues = new Map<Schema, TagValue>();
  for (const [value, allowed] of tag?.cases ?? []) {
    for (const schema of allowed) if (tagValues.get(schema) === undefined) tagValues.set(schema, value);
  }
  return new Map(
    schemas.map((schema) => {
      const value = tagValues.get(schema);
      const keys = schema.required?.slice(0, 3) ?? [];
      const shown = value === undefined ? keys.join(", ") : `${tag?.key}: ${JSON.stringify(value)}`;
      const name = schema.$ref ? refName(schema.$ref) : shown ? `{ ${shown} }` : schema.type;
      const label = value === undefined ? (keys[0] ?? schema.type ?? "arm") : quote(value);
      return [
        schema,
        { explain: context.explainer(schema, label), name: schemas.length > 1 ? name : undefined },
      ];
    }),
  );
}

/** Tries each arm until one fits. */
function firstFit(arms: readonly Arm[], expected: string, { scope }: Context): string[] {
  const tries = arms.map(
    ({ explain }, at) => `const arm${at + 1} = ${at > 0 ? `arm${at} && ` : ""}${explain}(value);`,
  );
  const named = arms.map(({ name }, at) => `[arm${at + 1}${name ? `, ${quote(name)}` : ""}]`);
  return [
    ...tries,
    `return arm${arms.length} && ${scope.runtime("closest")}(value, ${expected}, ${named.join(", ")});`,
  ];
}

function byTag(
  { key, cases }: Tag,
  arms: ReadonlyMap<Schema, Arm>,
  expected: string,
  context: Context,
): string[] {
  const { scope } = context;
  const choices = [...cases].map(([value, schemas]) => ({
    label: `case ${value === undefined ? "undefined" : quote(value)}:`,
    allowed: schemas.flatMap((schema) => arms.get(schema) ?? []),
  }));
  const groups = groupBy(choices, ({ allowed }) => allowed.map((arm) => arm.explain).join());
  const clauses = [...groups.values()].flatMap((group) => {
    const labels = group.map(({ label }) => label);
    const allowed = group[0]?.allowed ?? [];
    const [only] = allowed;
    if (!only || allowed.length > 1) {
      return [...labels.slice(0, -1), ...block(labels.at(-1) ?? "", firstFit(allowed, expected, context))];
    }
    return [
      ...labels,
      `  return ${scope.runtime("asArm")}(${only.explain}(value), ${quote(only.name ?? key)});`,
    ];
  });
  const tags = listChoices(
    [...cases.keys()].filter((value) => value !== undefined).map((value) => JSON.stringify(value)),
  );
  const unknownTag = `return ${scope.runtime("add")}(undefined, ${quote(key)}, ${quote(tags)});`;
  return [
    ...when(`!${scope.runtime("isRecord")}(value)`, `return ${expected};`),
    ownFieldsOf(scope),
    ...block(`switch (${fieldOf(key, scope)})`, [...clauses, "default:", ...indent([unknownTag])]),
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
  const arms = armsOf(others, tag, context);
  return [
    ...(leaves.length > 0
      ? when(inline(ownTest({ anyOf: leaves }, "value", scope)), "return undefined;")
      : []),
    ...(tag ? byTag(tag, arms, expected, context) : firstFit([...arms.values()], expected, context)),
  ];
}
