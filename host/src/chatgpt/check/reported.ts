import { type Finding, isRecord } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { Ajv2020 } from "ajv/dist/2020.js";
import { reported, toolSubject } from "../../check/findings.js";

const metaSchema = "https://json-schema.org/draft/2020-12/schema";
const ajv = new Ajv2020({ validateFormats: false, logger: false, code: { optimize: false } });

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

function schemaFindings({ name, inputSchema }: Tool): Finding[] {
  const about = { severity: "warning", subject: toolSubject(name) } as const;
  const findings: Finding[] = [...untypedArrays(inputSchema, "inputSchema")].slice(0, 10).map((place) => ({
    ...about,
    rule: "array-needs-items",
    message: `${place} is an array with no items, and ChatGPT and Codex refuse such a tool.`,
    fix: "Give it items, if only {}.",
  }));
  const [error] = ajv.validate(metaSchema, inputSchema) ? [] : (ajv.errors ?? []);
  if (error) {
    findings.push({
      ...about,
      rule: "input-schema-valid",
      message: `inputSchema${error.instancePath} ${error.message}. ChatGPT and Codex refuse a schema that is not valid JSON Schema 2020-12.`,
      fix: "Correct it. Older drafts differ: a tuple is now prefixItems, and exclusiveMinimum a number.",
    });
  }
  return findings;
}

const hints = ["readOnlyHint", "destructiveHint", "openWorldHint"] as const;

function hintFindings({ name, annotations }: Tool): Finding[] {
  const missing = hints.filter((hint) => annotations?.[hint] === undefined);
  if (missing.length === 0) return [];
  return [
    {
      rule: "directory-hints",
      severity: "note",
      subject: toolSubject(name),
      message: `It doesn't set ${missing.join(", ")}, and ChatGPT's directory refuses such a tool.`,
      fix: `To be listed there, set each of ${hints.join(", ")} in annotations.`,
    },
  ];
}

/** What ChatGPT is reported to refuse in a tool. */
export const reportedFindings = (tool: Tool): Finding[] =>
  [...schemaFindings(tool), ...hintFindings(tool)].map(reported);
