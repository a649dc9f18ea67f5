import { distinct } from "../../collections.js";
import type { Schema } from "../../schema/schema.js";
import { isIdentifier, literalKey } from "../code-text.js";
import { block, quote } from "./code.js";
import { acceptsAnything } from "./leaf-tests.js";
import type { Scope } from "./scope.js";

/** A key that every plain object inherits, such as `constructor`. */
const isBuiltIn = (key: string): boolean => key in Object.prototype;

/** A view of the object in `variable` through which no inherited data shows. */
export const ownFieldsOf = (variable: string, scope: Scope): string =>
  `${scope.runtime("ownFields")}(${variable}, ${variable}.constructor)`;

/** The keys that the checks of an object type read. */
function keysRead({ properties = {}, required = [] }: Schema): string[] {
  return [
    ...Object.keys(properties).filter(
      (key) => properties[key] === false || !acceptsAnything(properties[key] ?? {}),
    ),
    ...required,
  ];
}

/** With this many optional keys, values come in too many layouts for the engine to look keys up quickly. */
const manyOptional = 2;
/** A `switch` compares a key with each of its cases in turn. */
const mostCases = 24;

/** Declares `fields`, which holds the own data of `value` for the checks of `schemas`, and for `tag`. */
export function declareFields(schemas: readonly Schema[], scope: Scope, tag?: string): string[] {
  const keys = distinct([...(tag === undefined ? [] : [tag]), ...schemas.flatMap(keysRead)]);
  const required = new Set([tag, ...schemas.flatMap((schema) => schema.required ?? [])]);
  const gathers =
    keys.filter((key) => !required.has(key)).length >= manyOptional &&
    keys.length <= mostCases &&
    !keys.some(isBuiltIn) &&
    !schemas.some((schema) => schema["x-within"]);
  if (!gathers) return [`const fields = ${ownFieldsOf("value", scope)};`];
  const cases = keys.map((key) => `case ${quote(key)}: ${fieldOf(key, scope)} = value[key]; break;`);
  return [
    `const fields: Record<string, unknown> = { ${keys.map((key) => `${literalKey(key)}: undefined`).join(", ")} };`,
    ...block("for (const key in value)", [
      `if (!${scope.runtime("hasOwn")}(value, key)) continue;`,
      ...block("switch (key)", cases),
    ]),
  ];
}

export function fieldOf(key: string, scope: Scope, holder = "fields"): string {
  if (isBuiltIn(key)) return `${scope.runtime("ownField")}(${holder}, ${quote(key)})`;
  return isIdentifier(key) ? `${holder}.${key}` : `${holder}[${quote(key)}]`;
}
