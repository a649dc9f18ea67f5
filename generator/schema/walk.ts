import { type Definitions, refName, type Schema } from "./schema.js";

export function childrenOf(schema: Schema): Schema[] {
  const { anyOf = [], allOf = [], prefixItems = [], items, additionalProperties, properties = {} } = schema;
  const children = [
    ...anyOf,
    ...allOf,
    ...prefixItems,
    items,
    additionalProperties,
    ...Object.values(properties),
  ];
  return children.filter((child) => typeof child === "object");
}

/** A copy of `schema` with `change` applied to each direct subschema. */
export function mapChildren(schema: Schema, change: (child: Schema) => Schema): Schema {
  const copy = { ...schema };
  for (const key of ["anyOf", "allOf", "prefixItems"] as const) {
    const list = schema[key];
    if (list) copy[key] = list.map((child) => change(child));
  }
  for (const key of ["items", "additionalProperties"] as const) {
    const child = schema[key];
    if (child) copy[key] = change(child);
  }
  if (schema.properties) {
    const entries = Object.entries(schema.properties);
    copy.properties = Object.fromEntries(entries.map(([key, child]) => [key, child && change(child)]));
  }
  return copy;
}

/** A copy of `schema` with `change` applied to every node, innermost first. */
export function mapDeep(schema: Schema, change: (node: Schema) => Schema): Schema {
  return change(mapChildren(schema, (child) => mapDeep(child, change)));
}

/** `schema` and every schema written inside it. References are not followed. */
export function nodesOf(schema: Schema): Schema[] {
  const nodes: Schema[] = [];
  const visit = (node: Schema) => {
    nodes.push(node);
    childrenOf(node).forEach(visit);
  };
  visit(schema);
  return nodes;
}

export function directReferences(schema: Schema): string[] {
  return nodesOf(schema).flatMap((node) => (node.$ref ? [refName(node.$ref)] : []));
}

/** The names that `roots` reach, in the order first met. Missing names are listed but lead nowhere. */
export function reachedNames(roots: readonly Schema[], definitions: Definitions): Set<string> {
  const reached = new Set(roots.flatMap(directReferences));
  for (const name of reached) {
    for (const next of directReferences(definitions.get(name) ?? {})) reached.add(next);
  }
  return reached;
}

export function renameReferences(schema: Schema, rename: (name: string) => Schema): Schema {
  return mapDeep(schema, (node) => {
    const { $ref, ...annotations } = node;
    return $ref ? { ...rename(refName($ref)), ...annotations } : node;
  });
}
