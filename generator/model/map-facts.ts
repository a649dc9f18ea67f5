import type { Schema } from "../schema/schema.js";
import { mapDeep } from "../schema/walk.js";
import type { Fact, Facts } from "./facts.js";

const schemaFields = new Set(["schema", "params", "result", "data"]);

export const schemasOf = (fact: Fact): Schema[] =>
  Object.entries(fact).flatMap(([field, value]) => (value && schemaFields.has(field) ? [value] : []));

/** A copy of `fact` with `change` applied to every node of its schemas. */
export function mapSchemas<F extends Fact>(fact: F, change: (node: Schema) => Schema): F {
  const entries = Object.entries(fact).map(([field, value]) => [
    field,
    value && schemaFields.has(field) ? mapDeep(value, change) : value,
  ]);
  return Object.fromEntries(entries);
}

const isFact = (value: unknown): value is Fact =>
  typeof value === "object" && value !== null && "origin" in value;

/** Each list of facts by its name, whatever kinds there are. */
export const factLists = (facts: Partial<Facts>): [name: string, list: Fact[]][] =>
  Object.entries<unknown>(facts).flatMap(([name, list]) =>
    Array.isArray(list) && list.every(isFact) ? [[name, list]] : [],
  );

/** A copy of `facts` with `change` applied to each fact. */
export const mapFacts = <All extends Partial<Facts>>(
  facts: All,
  change: (fact: Fact, list: string) => Fact,
): All => ({
  ...facts,
  ...Object.fromEntries(
    factLists(facts).map(([name, list]) => [name, list.map((fact) => change(fact, name))]),
  ),
});
