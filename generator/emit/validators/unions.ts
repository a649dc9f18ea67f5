import { expectedOf, listChoices } from "../../schema/expected.js";
import { refName, type Schema } from "../../schema/schema.js";
import type { Body, Context } from "./body.js";
import {
  any,
  block,
  indent,
  inline,
  member,
  not,
  quote,
  returning,
  single,
  type Test,
  when,
} from "./code.js";
import { isLeaf, ownTest } from "./leaf-tests.js";
import type { Passes } from "./scope.js";
import { type Tag, type TagValue, tagOf } from "./tags.js";

interface Arm extends Passes {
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
      const shown = value === undefined ? keys.join(", ") : `${tag?.key}: ${quote(value)}`;
      const name = schema.$ref ? refName(schema.$ref) : shown ? `{ ${shown} }` : schema.type;
      const label = value === undefined ? (keys[0] ?? schema.type ?? "arm") : quote(value);
      return [schema, { ...context.passes(schema, label), name: schemas.length > 1 ? name : undefined }];
    }),
  );
}

const anyArm = (arms: readonly Arm[]): Test[] => arms.map((arm) => single(`${arm.is}(value)`));

function closest(arms: readonly Arm[], expected: string, { scope }: Context): string[] {
  const pairs = arms.map(({ explain, name }) => `[${explain}${name ? `, ${quote(name)}` : ""}]`);
  const call = `return ${scope.runtime("explainClosest")}(value, at, ${expected}, [`;
  return pairs.length > 1
    ? [call, ...indent(pairs.map((pair) => `${pair},`)), "]);"]
    : [`${call}${pairs.join("")}]);`];
}

function taggedBody(
  { key, cases }: Tag,
  arms: ReadonlyMap<Schema, Arm>,
  expected: string,
  context: Context,
): Body {
  const { scope } = context;
  const groups = new Map<string, { labels: string[]; allowed: Arm[] }>();
  for (const [value, schemas] of cases) {
    const allowed = schemas.flatMap((schema) => arms.get(schema) ?? []);
    const id = allowed.map((arm) => arm.is).join();
    const group = groups.get(id) ?? { labels: [], allowed };
    group.labels.push(`case ${value === undefined ? "undefined" : quote(value)}:`);
    groups.set(id, group);
  }
  // Each arm makes sure that a required tag is not inherited.
  const subject =
    cases.has(undefined) || key in {} ? `${scope.runtime("ownField")}(value, ${quote(key)})` : member(key);
  const choose = (chosen: (allowed: Arm[]) => string[], otherwise: string): string[] =>
    block(`switch (${subject})`, [
      ...[...groups.values()].flatMap(({ labels, allowed }) => [...labels, ...indent(chosen(allowed))]),
      "default:",
      ...indent([otherwise]),
    ]);
  const explainArms = (allowed: Arm[]): string[] => {
    const [only] = allowed;
    if (!only || allowed.length > 1) return closest(allowed, expected, context);
    return [
      `return ${only.explain}(value, ${only.name ? `${scope.runtime("asArm")}(at, ${quote(only.name)})` : "at"});`,
    ];
  };
  const report = scope.runtime("report");
  const tags = listChoices([...cases.keys()].filter((value) => value !== undefined).map(quote));
  const notObject = not(single(`${scope.runtime("isRecord")}(value)`));
  return {
    is: [
      ...when(notObject, "return false;"),
      ...choose((allowed) => returning(any(anyArm(allowed))), "return false;"),
    ],
    explain: [
      ...when(notObject, `return ${report}(at, ${expected});`),
      ...choose(
        explainArms,
        `return ${report}(${scope.runtime("into")}(at, ${quote(key)}), ${quote(tags)});`,
      ),
    ],
  };
}

/** A union with at least one arm that is no leaf. */
export function unionBody(schema: Schema, context: Context): Body {
  const { scope } = context;
  const { definitions } = scope.program;
  const leaves = flatArms(schema).filter(isLeaf);
  const others = flatArms(schema).filter((arm) => !isLeaf(arm));
  const leafTest = ownTest({ anyOf: leaves }, "value", scope);

  const onLeaf = (statement: string): string[] =>
    leaves.length > 0 ? when(inline(leafTest), statement) : [];
  const expected = quote(expectedOf(schema, definitions));
  const tag = tagOf(others, definitions);
  const arms = armsOf(others, tag, context);
  if (!tag) {
    return {
      is: returning(any([leafTest, ...anyArm([...arms.values()])])),
      explain: [...onLeaf("return;"), ...closest([...arms.values()], expected, context)],
    };
  }
  const { is, explain } = taggedBody(tag, arms, expected, context);
  return { is: [...onLeaf("return true;"), ...is], explain: [...onLeaf("return;"), ...explain] };
}
