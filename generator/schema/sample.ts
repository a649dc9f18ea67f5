import { accepts } from "./accepts.js";
import { leastSize, numberCandidates, stringCandidates } from "./sample-scalars.js";
import { type Definitions, type Json, literalsOf, type Schema } from "./schema.js";
import { declaredKeys, requiredKeys, type Shape, schemasAt, shapesOf } from "./shapes.js";

/** Bounds one search, since required fields can multiply at each level. */
const maxSteps = 20_000;
const maxDepth = 64;

class Sampler {
  private steps = 0;
  private readonly ids = new Map<Schema, number>();
  /** The shapes being filled in, each with whether something inside it has needed it again. */
  private readonly open = new Map<string, boolean>();
  private readonly failed = new Set<string>();

  constructor(private readonly definitions: Definitions) {}

  ofAll(schemas: readonly Schema[] | undefined): Json | undefined {
    if (!schemas || this.steps > maxSteps || this.open.size > maxDepth) return undefined;
    for (const shape of shapesOf(schemas, this.definitions)) {
      const sample = this.ofShape(shape);
      if (sample !== undefined) return sample;
    }
    return undefined;
  }

  private ofShape(shape: Shape): Json | undefined {
    const key = this.keyOf(shape);
    if (this.open.has(key)) this.open.set(key, true);
    if (++this.steps > maxSteps || this.open.has(key) || this.failed.has(key)) return undefined;
    this.open.set(key, false);
    const sample = this.candidates(shape).find((value) =>
      accepts({ allOf: [...shape] }, value, this.definitions),
    );
    if (sample === undefined) this.failed.add(key);
    // What failed for want of this shape can now be had.
    else if (this.open.get(key)) this.failed.clear();
    this.open.delete(key);
    return sample;
  }

  private keyOf(shape: Shape): string {
    for (const part of shape) if (!this.ids.has(part)) this.ids.set(part, this.ids.size);
    return shape.map((part) => this.ids.get(part)).join();
  }

  private candidates(shape: Shape): Json[] {
    const literals = shape.map(literalsOf).find(Boolean);
    if (literals) return literals;
    switch (shape.find((part) => part.type)?.type) {
      case "null":
        return [null];
      case "boolean":
        return [true];
      case undefined:
      case "string":
        return stringCandidates(shape);
      case "integer":
      case "number":
        return numberCandidates(shape);
      case "array":
        return this.arrays(shape);
      case "object":
        return this.objects(shape);
    }
  }

  private arrays(shape: Shape): Json[] {
    const items = Array.from({ length: leastSize(shape, "minItems") }, (_, at) =>
      this.ofAll(schemasAt(shape, at)),
    );
    return items.every((item) => item !== undefined) ? [items] : [];
  }

  private objects(shape: Shape): Json[] {
    const entries = new Map<string, Json>();
    const add = (key: string): boolean => {
      const value = entries.get(key) ?? this.ofAll(schemasAt(shape, key));
      if (value !== undefined) entries.set(key, value);
      return value !== undefined;
    };
    if (!requiredKeys(shape).every(add)) return [];
    const size = leastSize(shape, "minProperties");
    const spareKeys = [...declaredKeys(shape), ...Array.from({ length: size }, (_, at) => `key${at + 1}`)];
    for (const key of spareKeys) if (entries.size < size) add(key);
    return [Object.fromEntries(entries)];
  }
}

/** A small value that `schema` accepts, with no optional key. Undefined when none is found. */
export function sampleOf(schema: Schema, definitions: Definitions): Json | undefined {
  return new Sampler(definitions).ofAll([schema]);
}
