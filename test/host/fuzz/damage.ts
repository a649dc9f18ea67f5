import fc from "fast-check";

/** `FUZZ_RUNS=50 FUZZ_SEED=7 npx vitest run test/host/fuzz` searches further. */
export const runs = (count) => ({
  seed: Number(process.env.FUZZ_SEED ?? 4),
  numRuns: count * Number(process.env.FUZZ_RUNS ?? 1),
});

const keys = ["__proto__", "constructor", "toString", "toJSON", "then", "length", "_meta", "type", ""];
const oddities = [
  null,
  true,
  0,
  -1,
  0.5,
  1e308,
  "",
  " ",
  "\ud800",
  "\u001b[2J",
  [],
  [null],
  [[]],
  {},
  ...keys,
];

/** Any JSON value, and often one that JavaScript treats specially. */
export const json = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(...oddities),
  fc.tuple(fc.constantFrom(...keys), fc.constantFrom(...oddities)).map(([key, value]) => ({ [key]: value })),
);

/** An edit that fits any value: `place` picks one of its nodes. */
export const edits = fc.record({
  place: fc.noBias(fc.nat()),
  how: fc.constantFrom("replace", "replace", "remove", "add"),
  key: fc.constantFrom(...keys),
  value: json,
});

const isHolder = (value) => typeof value === "object" && value !== null;

export const pathsIn = (value) => [
  [],
  ...Object.entries(isHolder(value) ? value : {}).flatMap(([key, item]) =>
    pathsIn(item).map((path) => [key, ...path]),
  ),
];

/** A copy of `whole` in which the node at `path` is what `change` returns. Undefined removes it. */
export function changedAt(whole, [key, ...rest], change) {
  if (key === undefined) return change(whole);
  const entries = Object.entries(whole)
    .map(([name, item]) => [name, name === key ? changedAt(item, rest, change) : item])
    .filter(([, item]) => item !== undefined);
  return Array.isArray(whole) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

export function damage(whole, { place, how, key, value }) {
  const paths = pathsIn(whole);
  return changedAt(whole, paths[place % paths.length], (node) => {
    if (how === "remove") return undefined;
    if (how === "replace" || !isHolder(node)) return value;
    return Array.isArray(node) ? [...node, value] : { ...node, [key]: value };
  });
}

/** Valid JSON, on which `JSON.stringify` and any other recursion overflow the stack. */
export const deeplyNested = () => JSON.parse(`${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`);
