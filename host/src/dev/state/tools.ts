import { isRecord, valueAt } from "@extgen/sdk/internal";
import type { ShownTool } from "../protocol/state.js";

const blanks = new Map<unknown, unknown>([
  ["string", ""],
  ["number", 0],
  ["integer", 0],
  ["boolean", false],
  ["array", []],
]);

const deepestSample = 5;

/** A value of the right shape for the user to fill in: the required properties, and those with a default. */
function blankOf(schema: unknown, depth = 0): unknown {
  if (!isRecord(schema) || depth > deepestSample) return null;
  const { properties, required, type } = schema;
  const given = schema.default ?? schema.const ?? (Array.isArray(schema.enum) ? schema.enum[0] : undefined);
  if (given !== undefined || type !== "object") return given ?? blanks.get(type) ?? null;
  const needed = new Set(Array.isArray(required) ? required : []);
  const entries = Object.entries(isRecord(properties) ? properties : {})
    .filter(([name, property]) => needed.has(name) || valueAt(property, ["default"]) !== undefined)
    .map(([name, property]) => [name, blankOf(property, depth + 1)]);
  return Object.fromEntries(entries);
}

interface Described {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema?: unknown;
}

export function shownTool(
  { name, description, inputSchema }: Described,
  title: string,
  hasApp = false,
): ShownTool {
  const properties = valueAt(inputSchema, ["properties"]);
  const takesInput = isRecord(properties) && Object.keys(properties).length > 0;
  const sample = takesInput ? JSON.stringify(blankOf(inputSchema) ?? {}, null, 2) : undefined;
  return { name, title, description, hasApp, sample, schema: sample && JSON.stringify(inputSchema, null, 2) };
}
