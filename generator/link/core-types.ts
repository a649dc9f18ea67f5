import { factLists, mapFacts, mapSchemas, schemasOf } from "../model/map-facts.js";
import type { Model, ModelType } from "../model/model.js";
import { refName, refTo, type Schema } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { TypeTable } from "./type-table.js";

type Shapes = Pick<Model, "types" | "slots" | "operations" | "errors" | "resultTypes">;

/** Adds the types of MCP that are reached, under their own names where those are free. */
export function withCoreTypes(table: TypeTable, wire: Omit<Shapes, "types">): Shapes {
  const core = coreDefinitions();
  const shapes: Shapes = { types: [...table.types.values()], ...wire };
  const roots = factLists(shapes).flatMap(([, facts]) => facts.flatMap(schemasOf));
  const reached = [...reachedNames(roots, core)].filter((name) => core.has(name)).sort();
  const coreNameOf = (name: string) => name.slice(name.indexOf(".") + 1);
  const names = new Map(
    reached.map((name) => [name, table.names.invent(coreNameOf(name), `Mcp${coreNameOf(name)}`)]),
  );
  const renamed = (node: Schema): Schema => {
    const name = node.$ref && names.get(refName(node.$ref));
    return name ? { ...node, ...refTo(name) } : node;
  };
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
  return mapFacts({ ...shapes, types: [...shapes.types, ...coreTypes] }, (fact) => mapSchemas(fact, renamed));
}
