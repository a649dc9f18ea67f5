import { isRecord, type Params, valueAt } from "@extgen/sdk/internal";
import type { SchemaGuidance } from "@extgen/sdk/openwork";
import type { Tool } from "@modelcontextprotocol/client";

type Warning = NonNullable<SchemaGuidance["warnings"]>[number];

const maxWarnings = 20;

function hasType(value: unknown, type: string): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "null") return value === null;
  if (type === "array") return Array.isArray(value);
  return type === "object" ? isRecord(value) : typeof value === type;
}

const warning = (code: string, name: string, problem: string, suggestedAction: string): Warning => ({
  code,
  message: `The argument ${JSON.stringify(name)} ${problem}.`,
  suggestedAction,
});

function typesOf(schema: unknown): string[] {
  const type = valueAt(schema, ["type"]);
  if (typeof type === "string") return [type];
  return Array.isArray(type) ? type.filter((name) => typeof name === "string") : [];
}

function warningsFor({ inputSchema }: Tool, args: Params): Warning[] {
  const warnings = (inputSchema.required ?? [])
    .filter((name) => !Object.hasOwn(args, name))
    .map((name) => warning("missing_argument", name, "is required", "Pass it next time."));
  for (const name of Object.keys(args)) {
    const declared = valueAt(inputSchema.properties, [name]);
    const types = typesOf(declared);
    if (declared === undefined && inputSchema.additionalProperties === false) {
      warnings.push(
        warning("unknown_argument", name, "is not in the tool's schema", "Leave it out next time."),
      );
    } else if (types.length > 0 && !types.some((type) => hasType(args[name], type))) {
      const problem = `should be of type ${types.join(" or ")}`;
      warnings.push(warning("wrong_type", name, problem, "Pass that type next time."));
    }
  }
  return warnings;
}

/** Advice on arguments that don't fit the top level of a tool's schema. It never stops a call. */
export function schemaGuidanceFor(tool: Tool, args: Params): SchemaGuidance | undefined {
  const warnings = warningsFor(tool, args).slice(0, maxWarnings);
  if (warnings.length === 0) return undefined;
  const message =
    "The arguments don't match the tool's schema. The tool ran; don't repeat a call that succeeded.";
  return { advisory: true, providerCallAttempted: true, message, warnings };
}
