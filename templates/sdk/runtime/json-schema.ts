export type JsonSchema = Record<string, unknown>;

/** One entry of `$defs`. It lists those it refers to, so that a bundle holds only what a type reaches. */
export type Definition = () => readonly [name: string, schema: JsonSchema, ...uses: Definition[]];

/** Draft 7 differs from the keywords in use only in how it writes a tuple. */
function asDraft7(_key: string, node: JsonSchema | null): unknown {
  if (!Array.isArray(node?.prefixItems)) return node;
  return { ...node, prefixItems: undefined, items: node.prefixItems, additionalItems: node.items };
}

/** A fresh, self-contained JSON Schema. */
export function jsonSchemaOf(root: Definition, target = "draft-2020-12"): JsonSchema {
  const draft7 = target === "draft-07";
  if (!draft7 && target !== "draft-2020-12") {
    throw new RangeError(`No JSON Schema for ${target}; use draft-2020-12 or draft-07.`);
  }
  const [, schema, ...direct] = root();
  const reached = new Set(direct);
  const entries: [string, JsonSchema][] = [];
  for (const definition of reached) {
    const [name, body, ...uses] = definition();
    entries.push([name, body]);
    for (const used of uses) reached.add(used);
  }
  const whole = entries.length > 0 ? { ...schema, $defs: Object.fromEntries(entries) } : schema;
  return draft7 ? JSON.parse(JSON.stringify(whole, asDraft7)) : whole;
}
