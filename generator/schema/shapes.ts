import { distinct } from "../collections.js";
import { type Definitions, own, refName, type Schema } from "./schema.js";

/** Schemas without `$ref`, `anyOf` or `allOf`, all of which one value must meet. */
export type Shape = readonly Schema[];

/** Intersected unions multiply, so no more than this many of their combinations are tried. */
const maxShapes = 256;

/** The ways to meet all of `schemas`: one for each choice of union arms. */
export function shapesOf(schemas: readonly Schema[], definitions: Definitions): Shape[] {
  const known = new Map<string, Shape[]>();
  const expand = (schema: Schema): Shape[] => {
    const { $ref, anyOf, allOf } = schema;
    if (anyOf) return anyOf.flatMap(expand).slice(0, maxShapes);
    if (!$ref) return allOf ? combine(allOf) : [[schema]];
    // The entry made first ends a loop of references.
    if (!known.has($ref)) known.set($ref, []).set($ref, expand(definitions.get(refName($ref)) ?? {}));
    return known.get($ref) ?? [];
  };
  const combine = (parts: readonly Schema[]): Shape[] =>
    parts.reduce<Shape[]>(
      (shapes, part) => {
        const arms = expand(part);
        const useful = shapes.slice(0, Math.ceil(maxShapes / arms.length));
        return useful.flatMap((shape) => arms.map((arm) => distinct([...shape, ...arm]))).slice(0, maxShapes);
      },
      [[]],
    );
  return combine(schemas);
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
