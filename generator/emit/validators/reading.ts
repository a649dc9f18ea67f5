import { isIdentifier } from "../code-text.js";
import { quote } from "./code.js";
import type { Scope } from "./scope.js";

/** A key that every plain object inherits, such as `constructor`. */
const isBuiltIn = (key: string): boolean => key in Object.prototype;

/** A view of the object in `variable` through which no inherited data shows. */
export const ownFieldsOf = (variable: string, scope: Scope): string =>
  `${scope.runtime("ownFields")}(${variable}, ${variable}.constructor)`;

export const declareFields = (scope: Scope): string => `const fields = ${ownFieldsOf("value", scope)};`;

export function fieldOf(key: string, scope: Scope, holder = "fields"): string {
  if (isBuiltIn(key)) return `${scope.runtime("ownField")}(${holder}, ${quote(key)})`;
  return isIdentifier(key) ? `${holder}.${key}` : `${holder}[${quote(key)}]`;
}
