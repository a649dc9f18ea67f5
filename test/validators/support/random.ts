import { refTo } from "../../../generator/schema/schema.js";
import { sampleOf } from "../../../generator/schema/sample.js";
import { declaredKeys, requiredKeys, schemasAt, shapesOf } from "../../../generator/schema/shapes.js";

/** A small seeded source of choices. */
export function chooser(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (count) => Math.floor(next() * count);
  return {
    below,
    chance: (odds) => next() < odds,
    pick: (items) => items[below(items.length)],
    some: (most, make) => Array.from({ length: below(most + 1) }, (_, at) => make(at)),
  };
}

const keys = ["a", "b", "kind", "x/y", "constructor", "toString", "length", 'q"\n', "0"];
const literals = ["a", "b", "", 0, 1, -1.5, true, false, null];
const strings = [
  [
    "",
    " ",
    "\u00a0\n",
    "a",
    "ab",
    "abcde",
    "😀",
    "😀😀",
    "😀😀😀",
    "\ud83d",
    ".txt",
    "/a",
    "C:\\a",
    "\\\\a\\b",
    "(",
    "a+",
  ],
  [
    "AAAA",
    "AA==",
    "AAA=",
    "A===",
    "AAA",
    "AA_A",
    "AA=A",
    "AAAA\n",
    "https://a.example/b?c=%20#d",
    "a:",
    "a:b c",
    "a:%2",
  ],
  ["a:b#c#d", "a:é", "http://[::1]:80/", "a:[b]", "urn:a:b", "1a:b", "a:?b"],
].flat();
const oddValues = [...strings, ...literals, 2, 3, 0.5, 2.25, 1e15, -2, [], {}, [1], ["a"], { a: 1 }, [[]]];

function scalarSchema({ pick, chance, below, some }) {
  const maybe = (keyword, values) => (chance(0.25) ? { [keyword]: pick(values) } : {});
  return pick([
    () => ({}),
    () => ({ type: pick(["null", "boolean", "string", "object", "array"]) }),
    () => ({ const: pick(literals) }),
    () => ({ enum: [...new Set([pick(literals), ...some(3, () => pick(literals))])] }),
    () => ({ type: "string", enum: strings.slice(below(20)), ...maybe("minLength", [1, 2]) }),
    () => ({
      type: "string",
      ...maybe("minLength", [0, 1, 2, 3]),
      ...maybe("maxLength", [0, 2, 4, 30]),
      ...maybe("pattern", ["\\S", "^\\.", "^/", "^[a-e]+$", "^.$", '["/]']),
      ...maybe("format", ["uri", "regex", "base64", "absolute-path"]),
    }),
    () => ({
      type: pick(["number", "integer"]),
      ...maybe("minimum", [-1.5, 0, 1]),
      ...maybe("maximum", [1, 2.25]),
      ...maybe("exclusiveMinimum", [0, -2]),
      ...maybe("exclusiveMaximum", [3]),
      ...maybe("multipleOf", [0.25, 2]),
    }),
  ])();
}

/** Types `T0`, `T1`…, which refer to later ones anywhere and to earlier ones only inside a value. */
export function randomTypes(random, count) {
  const { pick, chance, below, some } = random;
  const make = (index, depth, nested) => {
    const inside = () => make(index, depth + 1, true);
    const beside = () => make(index, depth + 1, nested);
    const object = (tag = {}) => {
      const properties = {
        ...Object.fromEntries(some(3, () => [pick(keys), chance(0.1) ? false : inside()])),
        ...tag,
      };
      const required = [...new Set([...Object.keys(properties), pick(keys)])].filter((key) =>
        chance(Object.hasOwn(properties, key) ? 0.6 : 0.1),
      );
      const rest = chance(0.2) ? { additionalProperties: inside(), minProperties: below(2) } : {};
      return { type: "object", properties, required, ...rest };
    };
    const target = index + below(6) - (nested ? 2 : -1);
    if (depth > 0 && chance(0.2) && target >= 0 && target < count) return refTo(`T${target}`);
    if (depth > 2 || chance(depth * 0.3)) return scalarSchema(random);
    return pick([
      object,
      object,
      () => ({ type: "array", items: inside(), ...(chance(0.3) && { minItems: 1, maxItems: 2 }) }),
      () => ({
        type: "array",
        prefixItems: [inside(), inside()],
        minItems: below(3),
        ...pick([{ maxItems: 2 }, { items: inside() }]),
      }),
      () => ({ anyOf: [beside(), beside(), ...some(1, beside)] }),
      () => ({
        anyOf: [...[0, 1, 2].map(() => object({ kind: { const: pick(literals) } })), ...some(1, beside)],
      }),
      () => ({ allOf: [beside(), beside()] }),
      () => ({ allOf: [object(), { anyOf: [object(), object()] }] }),
      () => scalarSchema(random),
    ])();
  };
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`T${index}`, make(index, 0, false)]),
  );
}

/** A value that mostly follows `schemas`, and strays from them at each step with the given odds. */
export function randomValue(random, schemas, definitions, stray, depth = 0) {
  const { pick, chance, below } = random;
  const shape = schemas && pick(shapesOf(schemas, definitions));
  if (!shape || depth > 7 || chance(stray)) return pick(oddValues);
  const at = (step) => randomValue(random, schemasAt(shape, step), definitions, stray, depth + 1);
  const type = shape.find((part) => part.type)?.type;
  if (type === "array") return Array.from({ length: below(4) }, (_, index) => at(index));
  if (type !== "object")
    return chance(stray * 2) ? pick(oddValues) : (sampleOf({ allOf: shape }, definitions) ?? null);
  const present = [
    ...requiredKeys(shape).filter(() => !chance(stray)),
    ...declaredKeys(shape).filter((key) => chance(schemasAt(shape, key) ? 0.4 : stray)),
    ...(chance(0.3) ? [pick(keys)] : []),
  ];
  return Object.fromEntries(present.map((key) => [key, at(key)]));
}
