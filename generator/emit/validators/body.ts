import type { Schema } from "../../schema/schema.js";
import type { Test } from "./code.js";
import type { Passes, Scope } from "./scope.js";

/** The statements of the two passes over one schema. Both see `value`, and the second also `at`. */
export interface Body {
  is: string[];
  explain: string[];
}

/** How a body reaches the schemas inside its own. */
export interface Context {
  scope: Scope;
  /** The functions for an inner schema. `label` extends the name of those that must be written. */
  passes(schema: Schema, label: string): Passes;
}

/** One requirement on a value, as a term of the first pass and as statements of the second. */
export interface Clause {
  test: Test;
  explain: string[];
}
