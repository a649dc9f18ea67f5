import type { ModelOperation, ModelSlot, ModelType } from "../model/model.js";
import { refTo, type Schema } from "../schema/schema.js";
import { reachedNames, renameReferences } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { TypeTable } from "./type-table.js";

interface Shapes {
  types: ModelType[];
  slots: ModelSlot[];
  operations: ModelOperation[];
}

/** Adds the types of MCP that are reached, under their own names where those are free. */
export function withCoreTypes(
  table: TypeTable,
  slots: readonly ModelSlot[],
  operations: readonly ModelOperation[],
): Shapes {
  const core = coreDefinitions();
  const own = [...table.types.values()];
  const roots = [
    ...[...own, ...slots].map(({ schema }) => schema),
    ...operations.flatMap(({ params, result = {} }) => [params, result]),
  ];
  const reached = [...reachedNames(roots, core)].filter((name) => core.has(name)).sort();
  const coreNameOf = (name: string) => name.slice(name.indexOf(".") + 1);
  const names = new Map(
    reached.map((name) => [name, table.names.invent(coreNameOf(name), `Mcp${coreNameOf(name)}`)]),
  );
  const renamed = (schema: Schema) => renameReferences(schema, (name) => refTo(names.get(name) ?? name));
  const coreTypes = [...names].map(
    ([qualified, name]): ModelType => ({
      name,
      coreName: coreNameOf(qualified),
      schema: core.get(qualified) ?? {},
      section: "",
      origin: "core",
      extension: "",
    }),
  );
  return {
    types: [...own, ...coreTypes].map((type) => ({ ...type, schema: renamed(type.schema) })),
    slots: slots.map((slot) => ({ ...slot, schema: renamed(slot.schema) })),
    operations: operations.map((operation) => ({
      ...operation,
      params: renamed(operation.params),
      result: operation.result && renamed(operation.result),
    })),
  };
}
