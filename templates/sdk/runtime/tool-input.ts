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

function* ofValue(
  schema: unknown,
  value: unknown,
  path: string[],
  root: unknown,
): Generator<ArgumentMismatch> {
  if (value === undefined || !isRecord(schema)) return;
  const { type, minLength } = schema;
  if (type !== undefined && !typesOf(value).some((own) => [type].flat().includes(own)))
    yield { code: "wrong-type", path, reason: `${path.join(".")} has the type ${JSON.stringify(type)}` };
  else if (value === "" && Number(minLength) > 0)
    yield { code: "empty", path, reason: `${path.join(".")} has a minLength` };
  else if (isRecord(value)) yield* ofObject(schema, value, path, root);
}

function* ofObject(
  schema: unknown,
  args: Arguments,
  path: string[],
  root: unknown,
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
  for (const [key, value] of Object.entries(args)) {
    const declared = valueAt(schema, ["properties", key]);
    if (declared === undefined && isClosed)
      yield { code: "unknown", path: [...path, key], reason: `${it} forbids ${JSON.stringify(key)}` };
    yield* ofValue(resolved(declared, root), value, [...path, key], root);
  }
}

/**
 * Compares arguments with a listed tool's input schema, by keys and types alone, so that none of a
 * server's patterns is run. An argument that is `undefined` stands for any value.
 */
export function argumentMismatches(tool: unknown, args: Arguments): ArgumentMismatch[] {
  const schema = valueAt(tool, ["inputSchema"]);
  return [...ofObject(schema, args, [], schema)];
}

/** Why a listed tool would refuse any arguments that have exactly these keys. */
export const argumentRefusal = (tool: unknown, keys: readonly string[]): string | undefined =>
  argumentMismatches(tool, Object.fromEntries(keys.map((key) => [key, undefined])))[0]?.reason;
