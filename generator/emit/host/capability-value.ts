import { accepts } from "../../schema/accepts.js";
import { sampleOf } from "../../schema/sample.js";
import { type Definitions, isJsonObject, type Json, type Schema } from "../../schema/schema.js";
import { shapesOf } from "../../schema/shapes.js";

/**
 * What a host with the whole capability advertises: the least valid value, and each optional
 * feature that is signalled the way MCP does it, by an empty object.
 */
export function capabilityValue(schema: Schema, definitions: Definitions): Json | undefined {
  if (accepts(schema, true, definitions) && !accepts(schema, {}, definitions)) return true;
  const least = sampleOf(schema, definitions);
  if (!isJsonObject(least)) return least;
  const [shape = []] = shapesOf([schema], definitions);
  const features = shape
    .flatMap(({ properties = {} }) => Object.entries(properties))
    .filter(
      ([, feature]) => feature && accepts(feature, {}, definitions) && !accepts(feature, "", definitions),
    )
    .map(([name]) => [name, {}] as const);
  const full = { ...Object.fromEntries(features), ...least };
  return accepts(schema, full, definitions) ? full : least;
}
