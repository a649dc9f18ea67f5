import type { SchemaGuidance } from "@extgen/sdk/openwork";
import { isRecord, valueAt } from "@extgen/sdk/runtime";
import type { Tool } from "@modelcontextprotocol/client";
import type { Params } from "../runtime/senders.js";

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

function* warningsFor({ inputSchema }: Tool, args: Params): Generator<Warning> {
  for (const name of inputSchema.required ?? []) {
    if (!Object.hasOwn(args, name))
      yield warning("missing_argument", name, "is required", "Pass it next time.");
  }
  for (const [name, value] of Object.entries(args)) {
    const declared = valueAt(inputSchema.properties, [name]);
    const types = [valueAt(declared, ["type"]) ?? []].flat().filter((type) => typeof type === "string");
    if (declared === undefined && inputSchema.additionalProperties === false) {
      yield warning("unknown_argument", name, "is not in the tool's schema", "Leave it out next time.");
    } else if (types.length > 0 && !types.some((type) => hasType(value, type))) {
      yield warning(
        "wrong_type",
        name,
        `should be of type ${types.join(" or ")}`,
        "Pass that type next time.",
      );
    }
  }
}

/** Advice on arguments that don't fit the top level of a tool's schema. It never stops a call. */
export function schemaGuidanceFor(tool: Tool, args: Params): SchemaGuidance | undefined {
  const warnings = [...warningsFor(tool, args)].slice(0, maxWarnings);
  if (warnings.length === 0) return undefined;
  const message =
    "The arguments don't match the tool's schema. The tool ran; don't repeat a call that succeeded.";
  return { advisory: true, providerCallAttempted: true, message, warnings };
}
