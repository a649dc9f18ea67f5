import { type Finding, isRecord } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";

/** Keywords whose value is a schema or a list of them, and those whose value names several. */
const holdSchemas = [
  ..."items prefixItems contains additionalProperties propertyNames".split(" "),
  ..."anyOf oneOf allOf not if then else unevaluatedItems unevaluatedProperties".split(" "),
];
const nameSchemas = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];

/** The places of the array schemas that have no `items`. */
function* untypedArrays(schema: unknown, path: string): Generator<string> {
  if (Array.isArray(schema))
    for (const [index, item] of schema.entries()) yield* untypedArrays(item, `${path}/${index}`);
  if (!isRecord(schema)) return;
  if ([schema.type].flat().includes("array") && schema.items === undefined) yield path;
  for (const keyword of holdSchemas) yield* untypedArrays(schema[keyword], `${path}/${keyword}`);
  for (const keyword of nameSchemas) {
    const named = schema[keyword];
    if (!isRecord(named)) continue;
    for (const [name, each] of Object.entries(named))
      yield* untypedArrays(each, `${path}/${keyword}/${name}`);
  }
}

/** People who ship servers report this refusal, and no spec states it, so it is a warning. */
export const lintArrayItems = ({ name, inputSchema }: Tool): Finding[] =>
  [...untypedArrays(inputSchema, "inputSchema")].slice(0, 10).map((place) => ({
    rule: "array-needs-items",
    severity: "warning",
    subject: `tool ${JSON.stringify(name)}`,
    message: `${place} is an array with no items, and ChatGPT and Codex refuse such a tool.`,
    fix: "Give it items, if only {}.",
  }));
