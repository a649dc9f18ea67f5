import type { Model } from "../../model/model.js";
import { refName, type Schema } from "../../schema/schema.js";
import { mapChildren } from "../../schema/walk.js";

/** A message's fields, and theirs. */
const levelsChecked = 2;

function requiredPart(schema: Schema): Schema {
  const fields = Object.entries(schema.properties ?? {}).filter(([key]) => schema.required?.includes(key));
  return schema.properties ? { ...schema, properties: Object.fromEntries(fields) } : schema;
}

/**
 * The model with schemas that look only at the top of a value. Of MCP's own types they check what a
 * message requires, and the kind of one that is nested. Whole, the checks of MCP Apps would outweigh
 * the rest of an App's client.
 */
export function withShallowTypes(model: Model): Model {
  const types = new Map(model.types.map((type) => [type.name, type]));

  function cut(schema: Schema, levels: number, aliases: readonly string[] = []): Schema {
    if (schema.$ref) {
      const name = refName(schema.$ref);
      const type = aliases.includes(name) ? undefined : types.get(name);
      const nestedCore = type?.origin === "core" && levels < levelsChecked;
      return type ? cut(type.schema, nestedCore ? 0 : levels, [...aliases, name]) : {};
    }
    if (schema.anyOf || schema.allOf) {
      const { anyOf, allOf } = mapChildren(schema, (part) => cut(part, levels, aliases));
      const parts = new Map((anyOf ?? allOf ?? []).map((part) => [JSON.stringify(part), part]));
      const [only = {}, ...others] = parts.values();
      return others.length === 0 ? only : { [anyOf ? "anyOf" : "allOf"]: [only, ...others] };
    }
    const { type, properties, required, items } = schema;
    if (type !== "object" && type !== "array") return schema;
    return levels === 0
      ? { type }
      : mapChildren({ type, properties, required, items }, (part) => cut(part, levels - 1));
  }

  // Of a capability, an App asks only whether it is there.
  const capabilities = new Set(
    model.slots
      .filter(({ carrier }) => carrier === "host-capabilities")
      .map(({ schema }) => refName(schema.$ref ?? "")),
  );
  return {
    ...model,
    types: model.types.map((type) => ({
      ...type,
      schema: capabilities.has(type.name)
        ? {}
        : cut(type.origin === "core" ? requiredPart(type.schema) : type.schema, levelsChecked),
    })),
  };
}
