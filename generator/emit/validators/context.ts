import type { Schema } from "../../schema/schema.js";
import type { Scope } from "./scope.js";

/** How the function for one schema reaches the schemas inside it. */
export interface Context {
  scope: Scope;
  /** The name of the function for an inner schema. `label` extends the name of one that must be written. */
  explainer: (schema: Schema, label: string, toDictionary?: readonly string[]) => string;
  /** When the function has a rule in `keys`: the keys that lead to the dictionary which the rule is about. */
  toDictionary?: readonly string[];
  /** For statements about one arm of a union, whose helpers take `label` into their names. */
  labelled: (label: string) => Context;
}

/** The statement that adds `mismatches` under `key`. Both are code. */
export const adding = (key: string, mismatches: string, { scope }: Context): string =>
  `mismatches = ${scope.runtime("add")}(mismatches, ${key}, ${mismatches});`;
