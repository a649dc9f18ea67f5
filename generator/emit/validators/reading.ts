import { isIdentifier } from "../code-text.js";
import { quote } from "./code.js";
import type { Scope } from "./scope.js";

/** A key that every plain object inherits, such as `constructor`. */
export const isBuiltIn = (key: string): boolean => key in Object.prototype;

/** The statement that declares `fields`, through which no inherited data shows. */
export const ownFieldsOf = (scope: Scope): string =>
  `const fields = ${scope.runtime("ownFields")}(value, value.constructor);`;

export function fieldOf(key: string, scope: Scope): string {
  if (isBuiltIn(key)) return `${scope.runtime("ownField")}(fields, ${quote(key)})`;
  return isIdentifier(key) ? `fields.${key}` : `fields[${quote(key)}]`;
}
