import { own, type Schema, type Within } from "../../schema/schema.js";
import { stemOf } from "../../schema/within.js";
import { literal } from "../code-text.js";
import { quote } from "./code.js";
import { adding, type Context } from "./context.js";
import { acceptsAnything } from "./leaf-tests.js";
import { fieldOf, ownFieldsOf } from "./reading.js";

/** For a rule that each key of a dictionary is a key of a field: the way to that dictionary, and the field. */
function keysRule({ each, among, expected }: Within, { scope }: Context) {
  const [toDictionary, [holder]] = [stemOf(each), stemOf(among)];
  const keysOnly = [each.slice(toDictionary.length), among.slice(1)].every((rest) => rest.join() === "{}");
  if (!keysOnly || toDictionary.length === 0 || holder === undefined) return undefined;
  return {
    toDictionary,
    holder,
    code: `${scope.runtime("keyRule")}(${fieldOf(holder, scope)}, ${quote(expected)})`,
  };
}

/** The statements that check a rule by a walk of its own. */
export function checkWithin(within: Within, context: Context): string[] {
  const { scope } = context;
  const rule = keysRule(within, context);
  if (rule) {
    const [first = "", ...deeper] = rule.toDictionary;
    const inside = (key: string): string => fieldOf(key, scope, ownFieldsOf("item", scope));
    return [
      `item = ${fieldOf(first, scope)};`,
      ...deeper.map((key) => `item = ${scope.runtime("isRecord")}(item) ? ${inside(key)} : undefined;`),
      adding(quote(rule.holder), `${scope.runtime("demandKeys")}(${rule.code}, item)`, context),
    ];
  }
  const { each, among, expected } = within;
  const holder = stemOf(among);
  const name = scope.constant("rule", literal({ each, holder, among: among.slice(holder.length), expected }));
  return [adding("undefined", `${scope.runtime("unlistedValues")}(${name}, fields)`, context)];
}

/** Whether the checks of `schema` itself come to loop over the dictionary at `path`. */
function walksDictionary(schema: Schema | false | undefined, [key, ...rest]: readonly string[]): boolean {
  if (!schema || schema.type !== "object") return false;
  if (key !== undefined) return walksDictionary(own(schema.properties, key), rest);
  return !acceptsAnything(schema.additionalProperties ?? {});
}

/** A rule that can ride along in the loop which checks its dictionary's values. Listing keys is the costly part. */
export function ruleOnTheWay(schema: Schema, context: Context) {
  const rules = schema["x-within"] ?? [];
  const within = rules.find(({ each }) => walksDictionary(schema, stemOf(each)));
  const rule = within && keysRule(within, context);
  return (
    rule && {
      toDictionary: rule.toDictionary,
      before: `const keys = ${rule.code};`,
      after: adding(quote(rule.holder), "keys.mismatches", context),
      rest: { ...schema, "x-within": rules.filter((other) => other !== within) },
    }
  );
}
