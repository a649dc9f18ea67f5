import { accepts } from "../../schema/accepts.js";
import { expectedAbsent, expectedOf } from "../../schema/expected.js";
import { own, type Schema } from "../../schema/schema.js";
import { isIdentifier, literal } from "../code-text.js";
import { all, block, inline, not, quote, when } from "./code.js";
import { adding, type Context } from "./context.js";
import { checkWithin, ruleOnTheWay } from "./cross-field.js";
import { acceptsAnything, isLeaf, ownTest } from "./leaf-tests.js";
import { type Fields, fieldsFor, keysRead } from "./reading.js";

/** A value inside the one being checked. */
interface Inner {
  /** The variable that holds it, if not `item`. */
  item?: string;
  schema: Schema;
  /** The code for its key. */
  key: string;
  label: string;
  /** What must hold for it to be looked at. */
  conditions: string[];
  /** Set when the rule in `keys` goes along, to the dictionary at these keys inside it. */
  toDictionary?: readonly string[];
}

function checkInner(
  { item = "item", schema, key, label, conditions, toDictionary }: Inner,
  context: Context,
): string[] {
  const { scope } = context;
  if (acceptsAnything(schema)) return [];
  if (isLeaf(schema)) {
    const wrong = all([...conditions, not(ownTest(schema, item, scope))]);
    return when(inline(wrong), adding(key, quote(expectedOf(schema, scope.program.definitions)), context));
  }
  const call = `${context.explainer(schema, label, toDictionary)}(${toDictionary ? `${item}, keys` : item})`;
  const statement = adding(key, call, context);
  return conditions.length > 0 ? when(conditions.join(" && "), statement) : [statement];
}

function checkField(
  name: string,
  fields: Fields,
  schema: Schema | false,
  required: boolean,
  context: Context,
): string[] {
  const { scope } = context;
  if (schema && !required && acceptsAnything(schema)) return [];
  const key = quote(name);
  const source = fields.read(name);
  const item = isIdentifier(source) ? source : "item";
  const read = item === source ? [] : [`item = ${source};`];
  const present = `${item} !== undefined`;
  const demand = (): string[] => when(`${item} === undefined`, adding(key, quote("a value"), context));
  if (!schema)
    return [
      ...read,
      ...when(present, adding(key, quote(expectedAbsent), context)),
      ...(required ? demand() : []),
    ];
  const absenceFails = required && !accepts(schema, undefined, scope.program.definitions);
  const toDictionary = context.toDictionary?.[0] === name ? context.toDictionary.slice(1) : undefined;
  const inner = { item, schema, key, label: name, conditions: absenceFails ? [] : [present], toDictionary };
  return [...read, ...(required && !absenceFails ? demand() : []), ...checkInner(inner, context)];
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
  const [hasOwn, isFull] = [scope.runtime("hasOwn"), scope.runtime("isFull")];
  const mismatches = isLeaf(schema) ? quote(expectedOf(schema, scope.program.definitions)) : "inner";
  const wrong = isLeaf(schema)
    ? not(ownTest(schema, "item", scope))
    : `(inner = ${context.explainer(schema, "item")}(item)) !== undefined`;
  // An inherited key does no harm where it fits, so only one that doesn't is asked whose it is.
  return block("for (const key in value)", [
    "item = value[key];",
    ...(context.toDictionary?.length === 0 ? [`${scope.runtime("demandKey")}(keys, value, key);`] : []),
    ...(isLeaf(schema) ? [] : [`let inner: ${scope.runtime("Mismatches")};`]),
    ...block(`if (${inline(all([...conditions, wrong, `${hasOwn}(value, key)`]))})`, [
      adding("key", mismatches, context),
      `if (${isFull}(mismatches)) break;`,
    ]),
  ]);
}

/** The statements that add the mismatches among `fields`. */
export function checkFields(schema: Schema, fields: Fields, context: Context): string[] {
  const required = new Set(schema.required);
  return [
    ...[...new Set([...Object.keys(schema.properties ?? {}), ...required])].flatMap((key) =>
      checkField(key, fields, own(schema.properties, key) ?? {}, required.has(key), context),
    ),
    ...checkOtherKeys(schema, context),
    ...(schema["x-within"] ?? []).flatMap((rule) => checkWithin(rule, context)),
  ];
}

function checkObject(schema: Schema, context: Context): string[] {
  const fields = fieldsFor([schema], context.scope);
  const rule = context.toDictionary ? undefined : ruleOnTheWay(schema, context);
  const checks = rule
    ? [
        rule.before,
        ...checkFields(rule.rest, fields, { ...context, toDictionary: rule.toDictionary }),
        rule.after,
      ]
    : checkFields(schema, fields, context);
  const readsFields = keysRead(schema).length > 0 || schema["x-within"]?.length;
  return readsFields ? [...fields.declare(), ...checks] : checks;
}

/** Declares what `checks` assign to. They read each value once, as V8 merges no reads from objects of many shapes. */
export const variablesOf = (checks: readonly string[], { scope }: Context): string[] =>
  checks.length === 0
    ? []
    : [
        `let mismatches: ${scope.runtime("Mismatch")}[] | undefined;`,
        ...(checks.some((line) => /^ *item = /.test(line)) ? ["let item: unknown;"] : []),
      ];

function checkArray({ prefixItems = [], minItems = 0, items = {} }: Schema, context: Context): string[] {
  const tuple = prefixItems.flatMap((schema, index) => {
    const conditions = index < minItems ? [] : [`value.length > ${index}`];
    const checks = checkInner({ schema, key: `${index}`, label: `item ${index + 1}`, conditions }, context);
    return checks.length > 0 ? [`item = value[${index}];`, ...checks] : [];
  });
  if (acceptsAnything(items)) return tuple;
  const goOn = `index < value.length && !${context.scope.runtime("isFull")}(mismatches)`;
  return [
    ...tuple,
    ...block(`for (let index = ${prefixItems.length}; ${goOn}; index++)`, [
      "item = value[index];",
      ...checkInner({ schema: items, key: "index", label: "item", conditions: [] }, context),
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
    ...variablesOf(checks, context),
    ...checks,
    "return mismatches;",
  ];
}
