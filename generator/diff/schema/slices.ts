import { distinct } from "../../collections.js";
import { own, type Schema } from "../../schema/schema.js";
import { declaredKeys } from "../../schema/shapes.js";
import { bothSides, type Pair, sides } from "../change.js";
import { fingerprint } from "../compare/fingerprint.js";

/** Each change is proved with a whole value, so an object costs its fields times its changed fields. */
const mostWork = 100_000;
/** So many fields that came or went stay together, where a rename can be seen. */
const mostRenames = 200;

export interface Slice {
  schemas: Pair<Schema>;
  /** Whether required fields are left out, so that a value of the slice is none of the whole. */
  partial: boolean;
}

const fieldsAreIndependent = (schema: Schema): boolean =>
  schema.type === "object" && !(schema.additionalProperties ?? schema.minProperties ?? schema["x-within"]);

/** Two versions of a wide object with many changes as a pair for each change, and one for the rest. Others stay whole. */
export function slicesOf(schemas: Pair<Schema>): Slice[] {
  const whole = [{ schemas, partial: false }];
  if (!sides.every((side) => fieldsAreIndependent(schemas[side]))) return whole;
  const required = bothSides((side) => new Set(schemas[side].required));
  const fieldAt = (key: string) => bothSides((side) => own(schemas[side].properties, key));
  const keys = distinct([...declaredKeys([schemas.old, schemas.new]), ...required.old, ...required.new]);
  const changed = keys.filter((key) => {
    const { old, new: next } = fieldAt(key);
    const isSame = old && next && fingerprint(old) === fingerprint(next);
    return !isSame || required.old.has(key) !== required.new.has(key);
  });
  const inner = new Map(
    changed.map((key) => {
      const { old, new: next } = fieldAt(key);
      return [key, old && next ? slicesOf({ old, new: next }) : undefined];
    }),
  );
  const splitsInside = [...inner.values()].some((slices) => slices && slices.length > 1);
  if (keys.length * changed.length <= mostWork && !splitsInside) return whole;

  const lone = changed.filter((key) => sides.some((side) => fieldAt(key)[side] === undefined));
  const kept = new Set(lone.length <= mostRenames ? lone : []);
  const slicesAt = (key: string): Slice[] => {
    const needsOthers = sides.some((side) => required[side].size > Number(required[side].has(key)));
    const holding = (fields: Pair<Schema | false | undefined>, mayRequire: boolean) =>
      bothSides((side): Schema => {
        const field = fields[side];
        const properties = field === undefined ? {} : { [key]: field };
        return { type: "object", properties, required: mayRequire && required[side].has(key) ? [key] : [] };
      });
    // Whether the field itself is required is for one slice to tell.
    return (inner.get(key) ?? [{ schemas: fieldAt(key), partial: false }]).map((slice, index) => ({
      schemas: holding(slice.schemas, index === 0),
      partial: needsOthers || slice.partial,
    }));
  };
  // Fields that both versions have stay as blanks, which keeps the others in their places.
  const apart = new Set(lone.filter((key) => !kept.has(key)));
  const rest = bothSides((side): Schema => {
    const fields = Object.entries(schemas[side].properties ?? {}).filter(([key]) => !apart.has(key));
    return {
      ...schemas[side],
      properties: Object.fromEntries(fields.map(([key, field]) => [key, kept.has(key) ? field : {}])),
      required: [...required[side]].filter((key) => kept.has(key)),
    };
  });
  const partial = [...required.old, ...required.new].some((key) => !kept.has(key));
  return [{ schemas: rest, partial }, ...changed.filter((key) => !kept.has(key)).flatMap(slicesAt)];
}
