import { type Finding, isRecord, type Params, valueAt } from "@extgen/sdk/internal";
import type { FileInput, MentionSearchParams, RuleName } from "@extgen/sdk/openai";
import { argumentRefusal } from "@extgen/sdk/openai-internal";
import type { Tool } from "@modelcontextprotocol/client";
import { toolSubject } from "./findings.js";

// These look below the top level of an input schema, which `argumentRefusal` covers. They judge only
// keys and types, since the real values are the user's, and so never run a server's pattern.

function typesOf(value: unknown): string[] {
  return Number.isInteger(value) ? ["integer", "number"] : [typeof value];
}

/** Schema libraries put a nested model under `$defs`. */
function resolved(schema: unknown, root: unknown): unknown {
  const reference = valueAt(schema, ["$ref"]);
  return typeof reference === "string" && reference.startsWith("#/")
    ? valueAt(root, reference.split("/").slice(1))
    : schema;
}

/** Why `schema` refuses one of the members of `given`. */
function memberRefusal(given: Params, schema: unknown, root: unknown, prefix = ""): string | undefined {
  for (const [key, value] of Object.entries(given)) {
    const [place, own] = [prefix + key, resolved(valueAt(schema, ["properties", key]), root)];
    if (!isRecord(own)) continue;
    if (own.type !== undefined && !typesOf(value).some((type) => [own.type].flat().includes(type)))
      return `${place} has the type ${JSON.stringify(own.type)}`;
    if (value === "" && Number(own.minLength) > 0) return `${place} has a minLength`;
    if (!isRecord(value)) continue;
    const inputSchema = own.patternProperties ? { ...own, additionalProperties: true } : own;
    const ofKeys = argumentRefusal({ inputSchema }, Object.keys(value));
    const refusal = ofKeys ? `in ${place} ${ofKeys}` : memberRefusal(value, own, root, `${place}.`);
    if (refusal) return refusal;
  }
  return undefined;
}

function firstRefusal(
  tool: Tool | undefined,
  calls: readonly Params[],
  rule: RuleName,
  sent: string,
  fix: string,
): Finding[] {
  if (!tool) return [];
  for (const args of calls) {
    const refusal = memberRefusal(args, tool.inputSchema, tool.inputSchema);
    if (refusal)
      return [
        {
          rule,
          severity: "error",
          subject: toolSubject(tool.name),
          message: `${sent}, but ${refusal}.`,
          fix,
        },
      ];
  }
  return [];
}

export const fileInputFindings = (tool: Tool): Finding[] =>
  firstRefusal(
    tool,
    [{ file: { name: "name", resourceUri: "uri" } } satisfies FileInput],
    "entrypoint-arguments",
    "A file entrypoint opens with {file: {name, resourceUri}}",
    "Declare file as an object with those two strings.",
  );

export const emptySearch = { query: "" } satisfies MentionSearchParams;

export const searchInputFindings = (tool: Tool | undefined): Finding[] =>
  firstRefusal(
    tool,
    [emptySearch],
    "valid-payload",
    "A mention search may send an empty query",
    "Declare query as a string of any length.",
  );

/** `values` are the settings as they were read. */
export const updateInputFindings = (tool: Tool | undefined, values: Params): Finding[] =>
  firstRefusal(
    tool,
    Object.entries(values).map(([name, value]) => ({ set: { [name]: value } })),
    "settings-update-tool",
    "An update holds only the settings that changed",
    "Let set accept each setting on its own.",
  );
