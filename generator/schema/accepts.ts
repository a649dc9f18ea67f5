import { isDeepStrictEqual } from "node:util";
import { oncePer } from "../collections.js";
import { armIndex } from "./arm-index.js";
import { expectedAbsent, expectedOf } from "./expected.js";
import { fitsKeywords } from "./keywords.js";
import {
  type Definitions,
  isJsonObject,
  type JsonObject,
  own,
  type Path,
  refName,
  type Schema,
} from "./schema.js";
import { unlistedValues } from "./within.js";

export interface Issue {
  path: Path;
  /** Completes "expected …". */
  expected: string;
}

interface Mismatch {
  path: Path;
  /** What should stand at `path`. It is put into words only if someone asks. */
  wanted: Schema | string;
}

const maxDepth = 256;

/** Whether an arm fails on the value itself, or on a key that it fixes, and so is plainly about other values. */
function rulesOutArm({ path, wanted }: Mismatch, depth: number): boolean {
  return (
    path.length === depth ||
    (path.length === depth + 1 && typeof wanted !== "string" && wanted.const !== undefined)
  );
}

const requiredOf = oncePer((schema: Schema) => new Set(schema.required));

/** Finds the first failure, in the order in which a schema is written. */
class Interpreter {
  constructor(protected readonly definitions: Definitions) {}

  protected armsToTry(arms: Schema[], _value: unknown): readonly Schema[] {
    return arms;
  }

  protected keysToCheck(schema: Schema, object: JsonObject): Iterable<string> {
    const others = schema.additionalProperties ? Object.keys(object) : [];
    return new Set([...Object.keys(schema.properties ?? {}), ...requiredOf(schema), ...others]);
  }

  /** `entered` holds the references followed since the last step into the value, to stop at a loop. */
  failure(schema: Schema, value: unknown, path: Path, entered: readonly string[] = []): Mismatch | undefined {
    if (path.length > maxDepth) return { path, wanted: `at most ${maxDepth} levels of nesting` };
    if (schema.$ref) {
      if (entered.includes(schema.$ref)) return { path, wanted: schema };
      const target = this.definitions.get(refName(schema.$ref)) ?? {};
      return this.failure(target, value, path, [...entered, schema.$ref]);
    }
    if (schema.allOf) return firstOf(schema.allOf, (part) => this.failure(part, value, path, entered));
    if (schema.anyOf) {
      const open: Mismatch[] = [];
      for (const arm of this.armsToTry(schema.anyOf, value)) {
        const failure = this.failure(arm, value, path, entered);
        if (!failure) return undefined;
        if (!rulesOutArm(failure, path.length)) open.push(failure);
      }
      // Only validators guess which arm was meant. Here, more than one is the fault of the whole union.
      const [only] = open;
      return only && open.every((other) => isDeepStrictEqual(other, only)) ? only : { path, wanted: schema };
    }
    if (!fitsKeywords(schema, value)) return { path, wanted: schema };
    if (Array.isArray(value) && (schema.items ?? schema.prefixItems)) {
      return firstOf(value.entries(), ([at, item]) =>
        this.failure(schema.prefixItems?.[at] ?? schema.items ?? {}, item, [...path, at]),
      );
    }
    return schema.type === "object" && isJsonObject(value) ? this.inObject(schema, value, path) : undefined;
  }

  private inObject(schema: Schema, object: JsonObject, path: Path): Mismatch | undefined {
    const required = requiredOf(schema);
    const inKey = (key: string): Mismatch | undefined => {
      const wanted = own(schema.properties, key) ?? schema.additionalProperties ?? {};
      const value = own(object, key);
      if (value === undefined && !required.has(key)) return undefined;
      if (value === undefined || !wanted) return { path: [...path, key], wanted: wanted || expectedAbsent };
      return this.failure(wanted, value, [...path, key]);
    };
    return (
      firstOf(this.keysToCheck(schema, object), inKey) ??
      firstOf(schema["x-within"] ?? [], (rule) => {
        const [stray] = unlistedValues(rule, object);
        return stray && { path: [...path, ...stray], wanted: rule.expected };
      })
    );
  }
}

const fewArms = 16;
const indexOf = oncePer((definitions: Definitions) =>
  oncePer((arms: Schema[]) => armIndex(arms, definitions)),
);

/** Finds any failure. Its time follows the size of the value, however wide the schema. */
class Judge extends Interpreter {
  protected override armsToTry(arms: Schema[], value: unknown): readonly Schema[] {
    return arms.length > fewArms && isJsonObject(value) ? indexOf(this.definitions)(arms)(value) : arms;
  }

  protected override keysToCheck(schema: Schema, object: JsonObject): Iterable<string> {
    const missing = schema.required?.find((key) => own(object, key) === undefined);
    return missing === undefined ? Object.keys(object) : [missing];
  }
}

function firstOf<T>(items: Iterable<T>, check: (item: T) => Mismatch | undefined): Mismatch | undefined {
  for (const item of items) {
    const failure = check(item);
    if (failure) return failure;
  }
  return undefined;
}

/** The generator's own verdict on a value. A reference to a missing name accepts anything. */
export function accepts(schema: Schema, value: unknown, definitions: Definitions): boolean {
  return !new Judge(definitions).failure(schema, value, []);
}

export function firstProblem(schema: Schema, value: unknown, definitions: Definitions): Issue | undefined {
  const failure = new Interpreter(definitions).failure(schema, value, []);
  if (!failure) return undefined;
  const { path, wanted } = failure;
  return { path, expected: typeof wanted === "string" ? wanted : expectedOf(wanted, definitions) };
}
