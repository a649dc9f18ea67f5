import { accepts } from "../../schema/accepts.js";
import { expectedAbsent, expectedOf } from "../../schema/expected.js";
import { own, type Schema, type Within } from "../../schema/schema.js";
import { stemOf } from "../../schema/within.js";
import { literal } from "../code-text.js";
import { all, block, inline, not, quote, when } from "./code.js";
import type { Context } from "./context.js";
import { acceptsAnything, isLeaf, ownTest } from "./leaf-tests.js";
import { fieldOf, isBuiltIn, ownFieldsOf } from "./reading.js";

const adding = (key: string, faults: string, { scope }: Context): string =>
  `faults = ${scope.runtime("add")}(faults, ${key}, ${faults});`;

/** A value inside the one being checked. */
interface Inner {
  schema: Schema;
  /** The code that reads it, and the code for its key. */
  subject: string;
  key: string;
  label: string;
  /** What must hold for it to be looked at. */
  conditions: string[];
}

function checkInner(
  { schema, subject, key, label, conditions }: Inner,
  context: Context,
  inPlace = true,
): string[] {
  const { scope } = context;
  if (acceptsAnything(schema)) return [];
  if (inPlace && isLeaf(schema)) {
    const wrong = all([...conditions, not(ownTest(schema, subject, scope))]);
    return when(inline(wrong), adding(key, quote(expectedOf(schema, scope.program.definitions)), context));
  }
  const statement = adding(key, `${context.explainer(schema, label)}(${subject})`, context);
  return conditions.length > 0 ? when(conditions.join(" && "), statement) : [statement];
}

function checkField(name: string, schema: Schema | false, required: boolean, context: Context): string[] {
  const { scope } = context;
  if (schema && !required && acceptsAnything(schema)) return [];
  const [subject, key] = [fieldOf(name, scope), quote(name)];
  const present = `${subject} !== undefined`;
  const demand = (): string[] => when(`${subject} === undefined`, adding(key, quote("a value"), context));
  if (!schema)
    return [...when(present, adding(key, quote(expectedAbsent), context)), ...(required ? demand() : [])];
  const absenceFails = required && !accepts(schema, undefined, scope.program.definitions);
  const inner = { schema, subject, key, label: name, conditions: absenceFails ? [] : [present] };
  // A built-in name is read by a call, which the compiler does not narrow.
  return [...(required && !absenceFails ? demand() : []), ...checkInner(inner, context, !isBuiltIn(name))];
}

function checkOtherKeys(
  { properties = {}, additionalProperties: schema = {} }: Schema,
  context: Context,
): string[] {
  if (acceptsAnything(schema)) return [];
  const { scope } = context;
  const named = Object.keys(properties);
  const conditions = ["item !== undefined"];
  if (named.length > 0) {
    conditions.push(`!${scope.constant("namedKeys", `/* @__PURE__ */ new Set(${literal(named)})`)}.has(key)`);
  }
  return block("for (const key in fields)", [
    "const item = fields[key];",
    ...checkInner({ schema, subject: "item", key: "key", label: "item", conditions }, context),
    `if (${scope.runtime("isFull")}(faults)) break;`,
  ]);
}

function checkWithin({ each, among, expected }: Within, context: Context): string {
  const { scope } = context;
  const [source, holder] = [stemOf(each), stemOf(among)];
  const [first, ...deeper] = source;
  const [only] = holder;
  const keysOnly = [each.slice(source.length), among.slice(1)].every((rest) => rest.join() === "{}");
  if (keysOnly && first !== undefined && only !== undefined) {
    const start = fieldOf(first, scope);
    const wanted = deeper.length > 0 ? `${scope.runtime("valueAt")}(${start}, ${literal(deeper)})` : start;
    const faults = `${scope.runtime("missingKeys")}(${wanted}, ${fieldOf(only, scope)}, ${quote(expected)})`;
    return adding(quote(only), faults, context);
  }
  const rule = scope.constant("rule", literal({ each, holder, among: among.slice(holder.length), expected }));
  return adding("undefined", `${scope.runtime("strays")}(${rule}, fields)`, context);
}

function checkObject(schema: Schema, context: Context): string[] {
  const required = new Set(schema.required);
  const checks = [
    ...[...new Set([...Object.keys(schema.properties ?? {}), ...required])].flatMap((key) =>
      checkField(key, own(schema.properties, key) ?? {}, required.has(key), context),
    ),
    ...checkOtherKeys(schema, context),
    ...(schema["x-within"] ?? []).map((rule) => checkWithin(rule, context)),
  ];
  return checks.length > 0 ? [ownFieldsOf(context.scope), ...checks] : [];
}

function checkArray({ prefixItems = [], minItems = 0, items = {} }: Schema, context: Context): string[] {
  const tuple = prefixItems.flatMap((schema, index) => {
    const conditions = index < minItems ? [] : [`value.length > ${index}`];
    return checkInner(
      { schema, subject: `value[${index}]`, key: `${index}`, label: `item ${index + 1}`, conditions },
      context,
    );
  });
  if (acceptsAnything(items)) return tuple;
  const goOn = `index < value.length && !${context.scope.runtime("isFull")}(faults)`;
  return [
    ...tuple,
    ...block(`for (let index = ${prefixItems.length}; ${goOn}; index++)`, [
      "const item: unknown = value[index];",
      ...checkInner({ schema: items, subject: "item", key: "index", label: "item", conditions: [] }, context),
    ]),
  ];
}

/** The statements for an object, an array or a leaf. `others` are the further parts of an intersection. */
export function plainBody(schema: Schema, others: readonly Schema[], context: Context): string[] {
  const { scope } = context;
  const itself = ownTest(schema, "value", scope);
  const expected = quote(expectedOf(schema, scope.program.definitions));
  const calls = others.map((part) => `${context.explainer(part, part.anyOf ? "variant" : "part")}(value)`);
  const checks = [
    ...(schema.type === "object" ? checkObject(schema, context) : checkArray(schema, context)),
    ...calls.map((call) => adding("undefined", call, context)),
  ];
  const anything = acceptsAnything(schema);
  if (checks.length === 0)
    return [anything ? "return undefined;" : `return ${inline(itself)} ? undefined : ${expected};`];
  return [
    ...(anything ? [] : when(not(itself), `return ${expected};`)),
    `let faults: ${scope.runtime("Fault")}[] | undefined;`,
    ...checks,
    "return faults;",
  ];
}
