import { listAt, valueAt } from "../runtime/slot-access.js";
import { quoted } from "./finding.js";

export const toolsByName = <Tool>(tools: readonly Tool[]): Map<unknown, Tool> =>
  new Map(tools.map((tool) => [valueAt(tool, ["name"]), tool]));

export const isReadOnly = (tool: unknown): boolean => valueAt(tool, ["annotations", "readOnlyHint"]) === true;

/** Why a listed tool would refuse arguments that have exactly these keys, as far as its schema's top level shows. */
export function argumentRefusal(tool: unknown, keys: readonly string[]): string | undefined {
  const schema = valueAt(tool, ["inputSchema"]);
  const missing = listAt(schema, ["required"]).filter((key) => !keys.some((given) => given === key));
  if (missing.length > 0) return `it requires ${missing.map(quoted).join(", ")}`;
  const fewest = valueAt(schema, ["minProperties"]);
  if (typeof fewest === "number" && fewest > keys.length) return `it sets minProperties to ${fewest}`;
  const closed = valueAt(schema, ["additionalProperties"]) === false;
  const forbidden = keys.find((key) => closed && valueAt(schema, ["properties", key]) === undefined);
  return forbidden === undefined ? undefined : `it forbids ${quoted(forbidden)}`;
}
