import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { ModelType } from "../model/model.js";
import { own, type Schema } from "../schema/schema.js";
import { declaredKeys, shapesOf } from "../schema/shapes.js";
import { code, listed } from "../text/wording.js";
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
export function changeIfThere(
  target: string,
  table: TypeTable,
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
  return found ? type : undefined;
}

/** The same, for a target that must be there. */
export function changeTarget(
  { target, at }: { target: string; at: Position },
  table: TypeTable,
  reporter: Reporter,
  change: (node: Schema, type: ModelType) => Schema,
): ModelType | undefined {
  const changed = changeIfThere(target, table, change);
  if (changed) return changed;
  const siblings = new Set<string>();
  const holder = target.replace(/\.[^.]*$/, "");
  changeIfThere(holder, table, (node) => {
    for (const key of shapesOf([node], table.definitions).flatMap(declaredKeys)) siblings.add(key);
    return node;
  });
  const [name = ""] = target.split(/[.[]/);
  if (!table.types.has(name)) reporter.report("target-gone", at, { kind: "type", target: name });
  else if (siblings.size === 0) reporter.report("target-gone", at, { kind: "field", target });
  else reporter.report("field-gone", at, { target, fields: listed([...siblings].map(code), "and", 8) });
  return undefined;
}
