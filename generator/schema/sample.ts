import { accepts } from "./accepts.js";
import { leastSize, numberCandidates, stringCandidates } from "./sample-scalars.js";
import type { Definitions, Json, Schema } from "./schema.js";
import { declaredKeys, requiredKeys, type Shape, schemasAt, shapesOf } from "./shapes.js";

/** Bounds one search, since required fields can multiply at each level. */
const maxSteps = 20_000;
const maxDepth = 64;

class Sampler {
  private steps = 0;
  /** The shapes being filled in. To need one of them again is to have no finite value. */
  private readonly open: Shape[] = [];

  constructor(private readonly definitions: Definitions) {}

  ofAll(schemas: readonly Schema[] | undefined): Json | undefined {
    for (const shape of schemas ? shapesOf(schemas, this.definitions) : []) {
      const sample = this.ofShape(shape);
      if (sample !== undefined) return sample;
    }
    return undefined;
  }

  ofShape(shape: Shape): Json | undefined {
    const repeated = this.open.some(
      (outer) => outer.length === shape.length && outer.every((part, at) => part === shape[at]),
    );
    if (repeated || this.open.length > maxDepth || ++this.steps > maxSteps) return undefined;
    this.open.push(shape);
    const candidates = this.candidates(shape);
    this.open.pop();
    return candidates.find((value) => accepts({ allOf: [...shape] }, value, this.definitions));
  }

  private candidates(shape: Shape): Json[] {
    for (const part of shape) {
      if (part.const !== undefined) return [part.const];
      if (part.enum) return part.enum;
    }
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

/** One small value for each arm of the unions at the top of `schema`. */
export function samplesOf(schema: Schema, definitions: Definitions): Json[] {
  return shapesOf([schema], definitions)
    .map((shape) => new Sampler(definitions).ofShape(shape))
    .filter((sample) => sample !== undefined);
}
