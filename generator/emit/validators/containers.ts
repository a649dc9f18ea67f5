import { accepts } from "../../schema/accepts.js";
import { expectedAbsent, expectedOf } from "../../schema/expected.js";
import { own, type Schema, type Within } from "../../schema/schema.js";
import { stemOf } from "../../schema/within.js";
import { literal } from "../code-text.js";
import type { Body, Clause, Context } from "./body.js";
import { all, any, block, inline, member, not, quote, returning, single, type Test, when } from "./code.js";
import { acceptsAnything, isLeaf, ownTest } from "./leaf-tests.js";

/** An inner value: how to test it, and the statement that explains it. */
interface Inner {
  test: Test;
  leaf: boolean;
  explain: (subject: string, key: string) => string;
}

function reportAt(key: string, expected: string, { scope }: Context): string {
  return `${scope.runtime("report")}(${scope.runtime("into")}(at, ${key}), ${quote(expected)});`;
}

function inner(
  schema: Schema,
  subject: string,
  label: string,
  context: Context,
  leaf = isLeaf(schema),
): Inner {
  const { scope } = context;
  if (leaf) {
    const expected = expectedOf(schema, scope.program.definitions);
    return {
      leaf,
      test: ownTest(schema, subject, scope),
      explain: (_, key) => reportAt(key, expected, context),
    };
  }
  const { is, explain } = context.passes(schema, label);
  return {
    leaf,
    test: single(`${is}(${subject})`),
    explain: (value, key) => `${explain}(${value}, ${scope.runtime("into")}(at, ${key}));`,
  };
}

function fieldClause(key: string, schema: Schema | false, required: boolean, context: Context): Clause[] {
  const { scope } = context;
  const [subject, name] = [member(key), quote(key)];
  const unconstrained = schema && acceptsAnything(schema);
  if (unconstrained && !required) return [];
  const owned = `${scope.runtime("hasOwn")}(value, ${name})`;
  const present = all([`${subject} !== undefined`, owned]);
  // An inherited value is rare, so an optional key is looked up only when its value is wrong.
  const unless = (test: Test): Test => any([`${subject} === undefined`, test, `!${owned}`]);
  const simply = (test: Test, statement: string): Clause[] => [{ test, explain: when(not(test), statement) }];
  if (!schema) {
    const statement = reportAt(name, expectedAbsent, context);
    const absent = { test: unless(single("false")), explain: when(inline(present), statement) };
    return required ? [absent, ...fieldClause(key, {}, true, context)] : [absent];
  }
  if (unconstrained) return simply(present, reportAt(name, "a value", context));
  // TypeScript gives `value.constructor` and its like a type of their own, which a function hides.
  const { test, leaf, explain } = inner(schema, subject, key, context, isLeaf(schema) && !(key in {}));
  if (leaf) return simply(required ? all([test, owned]) : unless(test), explain(subject, name));
  if (!required) return [{ test: unless(test), explain: when(inline(present), explain(subject, name)) }];
  if (!accepts(schema, undefined, scope.program.definitions)) {
    return [
      { test: all([test, owned]), explain: [explain(`${scope.runtime("ownField")}(value, ${name})`, name)] },
    ];
  }
  const either = [
    ...when(inline(present), explain(subject, name)),
    `else ${reportAt(name, "a value", context)}`,
  ];
  return [{ test: all([present, test]), explain: either }];
}

function withinClause({ each, among, expected }: Within, { scope }: Context): Clause {
  const holder = stemOf(among);
  const rule = scope.constant("rule", literal({ each, holder, among: among.slice(holder.length), expected }));
  const call = `${scope.runtime("keepsWithin")}(${rule}, value`;
  return { test: single(`${call})`), explain: [`${call}, at);`] };
}

function objectClauses(schema: Schema, context: Context): Clause[] {
  const required = new Set(schema.required);
  return [...new Set([...Object.keys(schema.properties ?? {}), ...required])].flatMap((key) =>
    fieldClause(key, own(schema.properties, key) ?? {}, required.has(key), context),
  );
}

function tupleClauses({ prefixItems = [], minItems = 0 }: Schema, context: Context): Clause[] {
  return prefixItems.flatMap((item, index) => {
    if (acceptsAnything(item)) return [];
    const subject = `value[${index}]`;
    const { test, explain } = inner(item, subject, `item ${index + 1}`, context);
    const whole = index < minItems ? test : any([`value.length <= ${index}`, test]);
    return [{ test: whole, explain: when(not(whole), explain(subject, `${index}`)) }];
  });
}

/** The loop over the items or keys that are not named one by one. */
function restLoop(schema: Schema, context: Context): Body | undefined {
  const rest = schema.type === "array" ? schema.items : schema.additionalProperties;
  if (!rest || acceptsAnything(rest)) return undefined;
  const { scope } = context;
  const { test, explain } = inner(rest, "item", "item", context);
  const loop = (head: string, key: string, wrong: string): Body => {
    const pass = (statement: string): string[] =>
      block(head, [`const item: unknown = value[${key}];`, ...when(wrong, statement)]);
    return { is: pass("return false;"), explain: pass(explain("item", key)) };
  };
  if (schema.type === "array") {
    const head = `for (let index = ${schema.prefixItems?.length ?? 0}; index < value.length; index++)`;
    return loop(head, "index", not(test));
  }
  const named = Object.keys(schema.properties ?? {});
  const set = `/* @__PURE__ */ new Set(${literal(named)})`;
  const unnamed = named.length > 0 ? [`!${scope.constant("namedKeys", set)}.has(key)`] : [];
  const wrong = all([...unnamed, "item !== undefined", not(test), `${scope.runtime("hasOwn")}(value, key)`]);
  return loop("for (const key in value)", "key", inline(wrong));
}

/** An object, an array or a leaf. `others` are the further parts of an intersection. */
export function plainBody(schema: Schema, others: readonly Clause[], context: Context): Body {
  const { scope } = context;
  const itself = ownTest(schema, "value", scope);
  const clauses = [
    ...(schema.type === "object" ? objectClauses(schema, context) : tupleClauses(schema, context)),
    ...others,
    ...(schema["x-within"] ?? []).map((rule) => withinClause(rule, context)),
  ];
  const test = all([itself, ...clauses.map((clause) => clause.test)]);
  const loop = restLoop(schema, context);
  const further = [...clauses.flatMap((clause) => clause.explain), ...(loop?.explain ?? [])];
  const expected = quote(expectedOf(schema, scope.program.definitions));
  const refusal = (): string =>
    `${further.length > 0 ? "return " : ""}${scope.runtime("report")}(at, ${expected});`;
  const terms = clauses.map((clause) => clause.test);
  return {
    is: loop
      ? [...when(not(itself), "return false;"), ...loop.is, ...returning(all(terms))]
      : returning(test),
    explain: [...(acceptsAnything(schema) ? [] : when(not(itself), refusal())), ...further],
  };
}
