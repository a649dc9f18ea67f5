/** A spec may give a method's params or result as JSON Schema, where others give an example. */
import { isJsonObject, type Json, type JsonObject, type JsonType, type Schema } from "../../schema/schema.js";
import { unionOf } from "./infer.js";

const jsonTypes: readonly JsonType[] = ["string", "number", "integer", "boolean", "null", "array", "object"];
const bounds: Partial<Record<JsonType, readonly string[]>> = {
  string: ["minLength", "maxLength"],
  number: ["minimum", "maximum"],
  integer: ["minimum", "maximum"],
  array: ["minItems", "maxItems"],
};

function schemaOfType(type: JsonType, source: JsonObject): Schema {
  const { properties, required, items } = source;
  const choices = Array.isArray(source.enum) ? source.enum : [];
  if (type === "string" && choices.length > 0 && choices.every((choice) => typeof choice === "string"))
    return { type, enum: choices };
  if (type === "array" && isJsonObject(items)) return { type, items: schemaShown(items) };
  if (type !== "object" || !isJsonObject(properties)) return { type };
  const names = Object.keys(properties).filter((key) => Array.isArray(required) && required.includes(key));
  const fields = Object.entries(properties).map(([key, field]) => [key, schemaShown(field)] as const);
  return { type, properties: Object.fromEntries(fields), ...(names.length > 0 && { required: names }) };
}

/** Takes the types, choices and bounds. Any other keyword is left out, which only lets more values pass. */
export function schemaShown(source: Json | undefined): Schema {
  if (!isJsonObject(source)) return {};
  const { description } = source;
  const arms = jsonTypes
    .filter((type) => [source.type].flat().includes(type))
    .map((type): Schema => {
      const limits = Object.entries(source).filter(
        ([key, value]) => bounds[type]?.includes(key) && typeof value === "number",
      );
      return { ...schemaOfType(type, source), ...Object.fromEntries(limits) };
    });
  return { ...unionOf(arms), ...(typeof description === "string" && { description }) };
}
