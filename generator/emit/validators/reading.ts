import { camelCase } from "change-case";
import { distinct } from "../../collections.js";
import type { Schema } from "../../schema/schema.js";
import { UniqueNames } from "../../unique-names.js";
import { isIdentifier } from "../code-text.js";
import { block, quote } from "./code.js";
import { acceptsAnything } from "./leaf-tests.js";
import type { Scope } from "./scope.js";

/** A key that every plain object inherits, such as `constructor`. */
const isBuiltIn = (key: string): boolean => key in Object.prototype;

/** A view of the object in `variable` through which no inherited data shows. */
export const ownFieldsOf = (variable: string, scope: Scope): string =>
  `${scope.runtime("ownFields")}(${variable}, ${variable}.constructor)`;

export function fieldOf(key: string, scope: Scope, holder = "fields"): string {
  if (isBuiltIn(key)) return `${scope.runtime("ownField")}(${holder}, ${quote(key)})`;
  return isIdentifier(key) ? `${holder}.${key}` : `${holder}[${quote(key)}]`;
}

/** How a function gets at the own data of `value`. */
export interface Fields {
  /** The statements that must come first. */
  declare(): string[];
  read(key: string): string;
}

/** The keys that the checks of an object type read. */
export function keysRead({ properties = {}, required = [] }: Schema): string[] {
  const checked = Object.entries(properties).filter(([, field]) => !field || !acceptsAnything(field));
  return [...checked.map(([key]) => key), ...required];
}

/** With this many optional keys, values come in too many layouts for the engine to look keys up quickly. */
const manyOptional = 2;
/** A `switch` compares a key with each of its cases in turn. */
const mostCases = 24;

/** Takes each of `keys` into a variable, in one pass over the keys that the value has. */
function gathered(keys: readonly string[], scope: Scope): Fields {
  const taken = new UniqueNames();
  const variables = new Map(
    keys.map((key) => [key, taken.claim(`$${camelCase(key.replace(/[^A-Za-z\d]+/g, " "))}`)]),
  );
  const cases = [...variables].map(
    ([key, variable]) => `case ${quote(key)}: ${variable} = value[key]; break;`,
  );
  return {
    declare: () => [
      `let ${[...variables.values()].map((variable) => `${variable}: unknown`).join(", ")};`,
      ...block("for (const key in value)", [
        `if (!${scope.runtime("hasOwn")}(value, key)) continue;`,
        ...block("switch (key)", cases),
      ]),
    ],
    read: (key) => variables.get(key) ?? "undefined",
  };
}

/** The quickest way to the fields that the checks of `schemas` read, and to `tag`. */
export function fieldsFor(schemas: readonly Schema[], scope: Scope, tag?: string): Fields {
  const keys = distinct([...(tag === undefined ? [] : [tag]), ...schemas.flatMap(keysRead)]);
  const required = new Set([tag, ...schemas.flatMap((schema) => schema.required ?? [])]);
  const varies = keys.filter((key) => !required.has(key)).length >= manyOptional;
  // A rule across fields reads from `fields`.
  if (varies && keys.length <= mostCases && !schemas.some((schema) => schema["x-within"]))
    return gathered(keys, scope);
  return {
    declare: () => [`const fields = ${ownFieldsOf("value", scope)};`],
    read: (key) => fieldOf(key, scope),
  };
}
