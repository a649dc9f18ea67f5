import { halfSuffixes } from "../extract/binding/message-types.js";
import type { Model } from "../model/model.js";
import { directReferences } from "../schema/walk.js";
import type { Linking } from "./linking.js";

/** Warns about the examples and declarations that found no place on the wire. */
export function reportLeftovers(model: Model, { extract, reporter }: Linking): void {
  for (const { bindings, at } of extract.examples)
    if (bindings.length === 0) reporter.report("unbound-example", at, {});
  if (model.operations.length + model.slots.length === 0) return;
  const used = new Set([
    ...[...model.types, ...model.slots].flatMap(({ schema }) => directReferences(schema)),
    ...model.operations.flatMap(({ params, result = {} }) => [params, result].flatMap(directReferences)),
    ...extract.examples.flatMap(({ bindings }) => bindings.map(({ target }) => target)),
    ...extract.statements.flatMap(({ spans }) => spans),
  ]);
  for (const { name, schema, at } of extract.types) {
    const isHalf =
      Object.values(halfSuffixes).some((suffix) => suffix.test(name)) && !schema.properties?.method;
    if (isHalf && !used.has(name)) reporter.report("unbound-type", at, { name });
  }
}
