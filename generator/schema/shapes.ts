import { type Definitions, own, refName, type Schema } from "./schema.js";

/** Schemas without `$ref`, `anyOf` or `allOf`, all of which one value must meet. */
export type Shape = readonly Schema[];

/** Intersected unions multiply, so no more than this many of their combinations are tried. */
const maxShapes = 256;

/** The ways to meet all of `schemas`: one for each choice of union arms. */
export function shapesOf(schemas: readonly Schema[], definitions: Definitions): Shape[] {
  const expand = (schema: Schema, entered: readonly string[]): Shape[] => {
    if (schema.$ref) {
      if (entered.includes(schema.$ref)) return [];
      return expand(definitions.get(refName(schema.$ref)) ?? {}, [...entered, schema.$ref]);
    }
    if (schema.anyOf) return schema.anyOf.flatMap((arm) => expand(arm, entered)).slice(0, maxShapes);
    return schema.allOf ? combine(schema.allOf, entered) : [[schema]];
  };
  const combine = (parts: readonly Schema[], entered: readonly string[]): Shape[] =>
    parts.reduce<Shape[]>(
      (shapes, part) => {
        const arms = expand(part, entered);
        return shapes.flatMap((shape) => arms.map((arm) => [...shape, ...arm])).slice(0, maxShapes);
      },
      [[]],
    );
  return combine(schemas, []);
}

/** What the value at a key or index of `shape` must meet. Undefined when the key is forbidden. */
export function schemasAt(shape: Shape, step: string | number): Schema[] | undefined {
  const found = shape.map((part) =>
    typeof step === "number"
      ? (part.prefixItems?.[step] ?? part.items)
      : (own(part.properties, step) ?? part.additionalProperties),
  );
  return found.includes(false) ? undefined : found.flatMap((schema) => schema || []);
}

export const declaredKeys = (shape: Shape): string[] => [
  ...new Set(shape.flatMap((part) => Object.keys(part.properties ?? {}))),
];

export const requiredKeys = (shape: Shape): string[] => [
  ...new Set(shape.flatMap((part) => part.required ?? [])),
];
