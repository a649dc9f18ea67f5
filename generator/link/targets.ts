import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { ModelType } from "../model/model.js";
import { own, type Schema } from "../schema/schema.js";
import type { TypeTable } from "./type-table.js";

type Change = (node: Schema) => Schema;

function changeAt(schema: Schema, steps: readonly string[], change: Change): Schema {
  const [step, ...rest] = steps;
  if (step === undefined) return change(schema);
  if (schema.anyOf) return { ...schema, anyOf: schema.anyOf.map((arm) => changeAt(arm, steps, change)) };
  if (schema.allOf) return { ...schema, allOf: schema.allOf.map((part) => changeAt(part, steps, change)) };
  if (step === "[]")
    return schema.items ? { ...schema, items: changeAt(schema.items, rest, change) } : schema;
  const property = own(schema.properties, step);
  if (!property) return schema;
  return { ...schema, properties: { ...schema.properties, [step]: changeAt(property, rest, change) } };
}

/**
 * Changes what `Type.field[].field` names, in every arm of a union that has it. References are not
 * followed: what another type holds is changed under that type's name.
 */
export function changeTarget(
  { target, at }: { target: string; at: Position },
  table: TypeTable,
  reporter: Reporter,
  change: (node: Schema, type: ModelType) => Schema,
): ModelType | undefined {
  const [name = "", ...steps] = target.match(/\[\]|[^.[\]]+/g) ?? [];
  const type = table.types.get(name);
  let found = false;
  if (type) {
    type.schema = changeAt(type.schema, steps, (node) => {
      found = true;
      return change(node, type);
    });
  }
  if (!found) reporter.report("target-gone", at, { kind: type ? "field" : "type", target });
  return found ? type : undefined;
}
