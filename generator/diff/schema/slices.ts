import { own, type Schema } from "../../schema/schema.js";
import { bothSides, type Pair, sides } from "../change.js";

/** Each change is proved with a whole value, so the time for one object grows with the square of its width. */
const widest = 400;

export interface Slice {
  schemas: Pair<Schema>;
  /** Whether required fields are left out, so that a value of the slice is none of the whole. */
  partial: boolean;
}

const fieldsAreIndependent = (schema: Schema): boolean =>
  schema.type === "object" && !(schema.additionalProperties ?? schema.minProperties ?? schema["x-within"]);

/** Two versions of a very wide object as one pair for each field, and one for the rest. Any other pair stays whole. */
export function slicesOf(schemas: Pair<Schema>): Slice[] {
  const required = bothSides((side) => new Set(schemas[side].required));
  const keys = new Set(
    sides.flatMap((side) => [...Object.keys(schemas[side].properties ?? {}), ...required[side]]),
  );
  if (keys.size <= widest || !sides.every((side) => fieldsAreIndependent(schemas[side])))
    return [{ schemas, partial: false }];

  const only = (key: string): Slice => ({
    schemas: bothSides((side): Schema => {
      const field = own(schemas[side].properties, key);
      const properties = field === undefined ? {} : { [key]: field };
      return { type: "object", properties, required: required[side].has(key) ? [key] : [] };
    }),
    partial: sides.some((side) => required[side].size > Number(required[side].has(key))),
  });
  const rest = bothSides((side): Schema => ({ ...schemas[side], properties: {}, required: [] }));
  return [{ schemas: rest, partial: true }, ...Array.from(keys, only)];
}
