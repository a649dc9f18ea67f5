import type { StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import type { Issue } from "../runtime/issue.js";
import type { JsonSchema } from "../runtime/json-schema.js";
import { standardSchema } from "../runtime/standard-schema.js";
import { ServerError } from "./errors.js";

/** A tool's schema that is listed as `jsonSchema` and enforced by `check`. */
export function toolSchema<T>(
  jsonSchema: JsonSchema,
  check: (value: unknown) => readonly Issue[],
): StandardSchemaWithJSON<T> {
  return standardSchema<T>("arguments", check, () => ["Arguments", jsonSchema]);
}

/** The official server has already refused arguments that are no object. */
export const noArguments = toolSchema({ type: "object", properties: {} }, () => []);

/** Converts now what would otherwise fail the whole of `tools/list` later. */
export function listedSchema(schema: StandardSchemaWithJSON, side: "input" | "output" = "input"): JsonSchema {
  try {
    return schema["~standard"].jsonSchema[side]({ target: "draft-2020-12" });
  } catch (cause) {
    const message = `The ${side}Schema gives no JSON Schema. Use a Standard JSON Schema, such as z.object() of zod 4.2 or later.`;
    throw new ServerError("invalid-declaration", message, { cause });
  }
}
