import type { Reporter } from "../diagnostics/reporter.js";
import { wireSchemas } from "../emit/wire-schemas.js";
import type { Binding, Example } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { accepts, firstProblem } from "../schema/accepts.js";
import { refTo, type Schema, valueAt } from "../schema/schema.js";
import { coreDefinitions } from "../spec/core-schema.js";

/** Looks up the schema that a binding points at. */
export function schemasOf({
  slots,
  operations,
}: Model["upstream"]): (binding: Binding) => Schema | undefined {
  const slotsById = new Map(slots.map((slot) => [slot.id, slot]));
  const operationsById = new Map(operations.map((operation) => [operation.id, operation]));
  return ({ as, target }) => {
    if (as === "type") return refTo(target);
    if (as === "slot") return slotsById.get(target)?.schema;
    return as === "core" ? undefined : operationsById.get(target)?.[as];
  };
}

/** Reports the examples that their own types refuse. Where only a supplement refuses one, the supplement is wrong. */
export function checkExamples(model: Model, examples: readonly Example[], reporter: Reporter): void {
  const [linked, published] = [schemasOf(model), schemasOf(model.upstream)];
  const definitions = wireSchemas(model);
  const declared = new Map([
    ...coreDefinitions(),
    ...model.upstream.types.map(({ name, schema }) => [name, schema] as const),
  ]);
  const supplemented = model.types.some(({ origin, refinements }) => origin === "supplement" || refinements);
  for (const { value, bindings, origin, at } of examples) {
    for (const binding of bindings) {
      const [schema, shown] = [linked(binding), valueAt(value, binding.path)];
      const problem = schema && shown !== undefined && firstProblem(schema, shown, definitions);
      if (!problem || shown === undefined) continue;
      const path = [...binding.path, ...problem.path].join(".") || "the top";
      if (supplemented && origin !== "supplement" && accepts(published(binding) ?? {}, shown, declared)) {
        const said = `this example is valid as published, but with the supplements ${path} must be ${problem.expected}`;
        reporter.report("supplement-contradicts", at, { problem: said });
      } else
        reporter.report("example-mismatch", at, { target: binding.target, expected: problem.expected, path });
      break;
    }
  }
}
