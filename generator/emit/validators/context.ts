import type { Schema } from "../../schema/schema.js";
import type { Scope } from "./scope.js";

/** How the function for one schema reaches the schemas inside it. */
export interface Context {
  scope: Scope;
  /** The name of the function for an inner schema. `label` extends the name of one that must be written. */
  explainer: (schema: Schema, label: string) => string;
  /** For statements about one arm of a union, whose helpers take `label` into their names. */
  labelled: (label: string) => Context;
}
