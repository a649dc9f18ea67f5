import type { ts } from "ts-morph";
import { literalsOf, own, type Schema } from "../schema/schema.js";
import { compiler } from "./compiler.js";
import type { Reading } from "./reading.js";
import { leavesOf, type Members, membersOf, objectOf, unionOf } from "./shapes.js";

type Utility = (reading: Reading, first: ts.TypeNode, second: ts.TypeNode) => Schema;

/** The keys that a type stands for, or undefined for every string. */
function readKeys(node: ts.TypeNode, reading: Reading): string[] | undefined {
  const leaves = leavesOf(reading.read(node), reading.lookupFor(node));
  if (leaves.some((leaf) => leaf.type === "string" && !literalsOf(leaf))) return undefined;
  const keys = leaves.flatMap((leaf) => literalsOf(leaf) ?? [null]);
  return keys.map((key) =>
    typeof key === "string" || typeof key === "number"
      ? String(key)
      : reading.refuse(node, "keys that are neither string nor literals"),
  );
}

const readRecord: Utility = (reading, keyType, valueType) => {
  const keys = readKeys(keyType, reading);
  const { schema, required } = reading.readMember(valueType);
  // Wire objects are open, so `Record<string, never>` is an object with no known keys.
  if (!keys) return objectOf({ named: new Map(), rest: schema || undefined });
  return objectOf({ named: new Map(keys.map((key) => [key, { schema, required: required && !!schema }])) });
};

function readObject(node: ts.TypeNode, reading: Reading, schema = reading.read(node)): Members {
  const members = membersOf(schema, reading.lookupFor(node));
  return members ?? reading.refuse(node, "this utility type on anything but an object type");
}

/** As in TypeScript, `Partial` and `Required` apply to each arm of a union. */
const requiring =
  (required: boolean): Utility =>
  (reading, node) => {
    const arms = leavesOf(reading.read(node), reading.lookupFor(node), ["anyOf"]).map((arm) => {
      if (arm.type && arm.type !== "object" && arm.type !== "array") return arm;
      const { named, rest } = readObject(node, reading, arm);
      for (const [key, { schema }] of named) named.set(key, { schema, required: required && !!schema });
      return objectOf({ named, rest });
    });
    return unionOf(arms);
  };

const selecting =
  (keep: boolean): Utility =>
  (reading, node, keyType) => {
    const { named, rest } = readObject(node, reading);
    const keys = new Set(readKeys(keyType, reading) ?? reading.refuse(keyType, "keys that are not literals"));
    for (const name of keep ? keys : []) {
      if (named.has(name)) continue;
      if (rest) named.set(name, { schema: rest, required: true });
      else {
        const type = node.getText(reading.parsed.file);
        reading.reporter.report("missing-property", reading.parsed.at(keyType), { type, name });
      }
    }
    const kept = [...named].filter(([key]) => keys.has(key) === keep);
    return objectOf({ named: new Map(kept), rest: keep ? undefined : rest });
  };

const readArray: Utility = (reading, item) => ({ type: "array", items: reading.read(item) });

const utilities: Record<string, [arity: number, Utility]> = {
  Array: [1, readArray],
  ReadonlyArray: [1, readArray],
  Readonly: [1, (reading, node) => reading.read(node)],
  Partial: [1, requiring(false)],
  Required: [1, requiring(true)],
  Record: [2, readRecord],
  Pick: [2, selecting(true)],
  Omit: [2, selecting(false)],
};

/** A name, with or without type arguments. A spec's own `Record` takes none, so both can be used. */
export function readReference(
  node: ts.TypeReferenceNode | ts.ExpressionWithTypeArguments,
  reading: Reading,
): Schema {
  const ts = compiler();
  const written = ts.isTypeReferenceNode(node) ? node.typeName : node.expression;
  const name = ts.isIdentifier(written) ? written.text : written.getText(reading.parsed.file);
  const [first, second] = node.typeArguments ?? [];
  if (!first) return reading.refer(name, node);
  const [arity, utility] = own(utilities, name) ?? [];
  if (!utility) return reading.refuse(node, `the generic type ${name}`);
  if (arity !== node.typeArguments?.length)
    return reading.refuse(node, `${name} with this number of arguments`);
  return utility(reading, first, second ?? first);
}
