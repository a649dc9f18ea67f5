import { isRecord, listAt, valueAt } from "./slot-access.js";

/** One way in which arguments don't fit a tool's input schema. */
export interface ArgumentMismatch {
  readonly code: "missing" | "unknown" | "too-few" | "wrong-type" | "empty";
  /** The argument, or for `too-few` the object that lacks some. */
  readonly path: readonly string[];
  /** A clause, such as `it requires "id"`. */
  readonly reason: string;
}

type Arguments = Readonly<Record<string, unknown>>;

function typesOf(value: unknown): string[] {
  if (value === null) return ["null"];
  if (Array.isArray(value)) return ["array"];
  return Number.isInteger(value) ? ["integer", "number"] : [typeof value];
}

/** Schema libraries put a nested model under `$defs`. */
function resolved(schema: unknown, root: unknown): unknown {
  const reference = valueAt(schema, ["$ref"]);
  return typeof reference === "string" && reference.startsWith("#/")
    ? valueAt(root, reference.split("/").slice(1))
    : schema;
}

interface Comparison {
  readonly root: unknown;
  readonly findsTypos: boolean;
}

function hasTypeOf(schema: unknown, value: unknown): boolean {
  const type = valueAt(schema, ["type"]);
  return type === undefined || typesOf(value).some((own) => [type].flat().includes(own));
}

/** The arm of a union that alone has the value's type, as with a model that may be null. */
function narrowed(schema: unknown, value: unknown, root: unknown): unknown {
  const arms = [...listAt(schema, ["anyOf"]), ...listAt(schema, ["oneOf"])];
  const fitting = arms.map((arm) => resolved(arm, root)).filter((arm) => hasTypeOf(arm, value));
  return fitting.length === 1 && !valueAt(schema, ["properties"]) ? fitting[0] : schema;
}

/** The keys that a schema names, unless it describes others too. */
function onlyKeysOf(schema: unknown): string[] {
  const keysAt = (keyword: string) => Object.keys(Object(valueAt(schema, [keyword])));
  const others = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref", "then"];
  return others.some((keyword) => keysAt(keyword).length > 0) ? [] : keysAt("properties");
}

function* ofValue(
  declared: unknown,
  value: unknown,
  path: string[],
  comparison: Comparison,
): Generator<ArgumentMismatch> {
  const schema = narrowed(resolved(declared, comparison.root), value, comparison.root);
  if (value === undefined || !isRecord(schema)) return;
  const { type, minLength, items, prefixItems } = schema;
  if (!hasTypeOf(schema, value))
    yield { code: "wrong-type", path, reason: `${path.join(".")} has the type ${JSON.stringify(type)}` };
  else if (value === "" && Number(minLength) > 0)
    yield { code: "empty", path, reason: `${path.join(".")} has a minLength` };
  else if (isRecord(value)) yield* ofObject(schema, value, path, comparison);
  else if (Array.isArray(value) && !prefixItems)
    for (const [index, item] of value.entries())
      yield* ofValue(items, item, [...path, `${index}`], comparison);
}

function* ofObject(
  schema: unknown,
  args: Arguments,
  path: string[],
  comparison: Comparison,
): Generator<ArgumentMismatch> {
  const it = path.length > 0 ? `in ${path.join(".")} it` : "it";
  for (const key of listAt(schema, ["required"]).map(String)) {
    if (!Object.hasOwn(args, key))
      yield { code: "missing", path: [...path, key], reason: `${it} requires ${JSON.stringify(key)}` };
  }
  const fewest = valueAt(schema, ["minProperties"]);
  if (typeof fewest === "number" && fewest > Object.keys(args).length)
    yield { code: "too-few", path, reason: `${it} sets minProperties to ${fewest}` };
  const isClosed =
    valueAt(schema, ["additionalProperties"]) === false && !valueAt(schema, ["patternProperties"]);
  const known = comparison.findsTypos ? onlyKeysOf(schema) : [];
  for (const [key, value] of Object.entries(args)) {
    const declared = valueAt(schema, ["properties", key]);
    if (declared === undefined && (isClosed || known.length > 0)) {
      const name = JSON.stringify(key);
      const lack = known.length > 0 ? `has no ${name} (it has ${known.join(", ")})` : `forbids ${name}`;
      yield { code: "unknown", path: [...path, key], reason: `${it} ${lack}` };
    }
    yield* ofValue(declared, value, [...path, key], comparison);
  }
}

/**
 * Compares arguments with a listed tool's input schema, by keys and types alone, so that none of a
 * server's patterns is run. An argument that is `undefined` stands for any value. With `findsTypos`,
 * a key is unknown even where the schema allows it without naming it.
 */
export function argumentMismatches(
  tool: unknown,
  args: Arguments,
  { findsTypos = false } = {},
): ArgumentMismatch[] {
  const root = valueAt(tool, ["inputSchema"]);
  return [...ofObject(root, args, [], { root, findsTypos })];
}

/** Why a listed tool would refuse any arguments that have exactly these keys. */
export const argumentRefusal = (tool: unknown, keys: readonly string[]): string | undefined =>
  argumentMismatches(tool, Object.fromEntries(keys.map((key) => [key, undefined])))[0]?.reason;
