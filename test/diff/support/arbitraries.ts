import fc from "fast-check";
import { refTo } from "../../../generator/schema/schema.js";
import { mapChildren, nodesOf } from "../../../generator/schema/walk.js";

/** Few keys and small bounds, so that random schemas overlap and random values tell them apart. */
const keys = ["a", "b", "__proto__"];
export const names = ["A", "B", "C"];

const some = (fields) => fc.record(fields, { requiredKeys: ["type"], noNullPrototype: true });
const small = fc.nat(2);
const is = fc.constant;

const scalar = fc.oneof(
  fc.constantFrom(
    {},
    { type: "null" },
    { type: "boolean" },
    { type: "boolean", const: true },
    { type: "string" },
  ),
  fc.constantFrom("x", "y", "").map((value) => ({ type: "string", const: value })),
  fc.constantFrom(
    { type: "string", enum: ["x", "y"] },
    { enum: ["x", 1, null] },
    { type: "number", enum: [0, 1] },
  ),
  some({ type: is("string"), minLength: small, maxLength: small, pattern: fc.constantFrom("\\S", "^x") }),
  some({ type: fc.constantFrom("number", "integer"), minimum: small, exclusiveMaximum: fc.nat(4) }),
  some({ type: is("number"), multipleOf: fc.constantFrom(0.5, 2, 3) }),
);

/** References stand only inside a container, as they must to be recursive. */
function schemaOf(depth, guarded) {
  const leaf = guarded
    ? fc.oneof({ weight: 4, arbitrary: scalar }, fc.constantFrom(...names).map(refTo))
    : scalar;
  if (depth === 0) return leaf;
  const [member, part] = [schemaOf(depth - 1, true), schemaOf(depth - 1, guarded)];
  const field = fc.tuple(fc.constantFrom(...keys), fc.oneof({ weight: 9, arbitrary: member }, is(false)));
  const object = some({
    type: is("object"),
    properties: fc.array(field, { maxLength: 3 }).map(Object.fromEntries),
    required: fc.subarray(keys, { maxLength: 2 }),
  });
  return fc.oneof(
    leaf,
    { weight: 4, arbitrary: object },
    some({ type: is("object"), additionalProperties: member, minProperties: small }),
    some({ type: is("array"), items: member, minItems: small, maxItems: small }),
    fc
      .tuple(member, member)
      .map(([first, items]) => ({ type: "array", prefixItems: [first], minItems: 1, items })),
    { weight: 3, arbitrary: fc.array(part, { minLength: 2, maxLength: 3 }).map((anyOf) => ({ anyOf })) },
    fc.tuple(fc.oneof(object, part), object).map((allOf) => ({ allOf })),
  );
}

const definitions = fc.tuple(schemaOf(3, false), schemaOf(2, false), schemaOf(1, false));

function edited(node, { how, key, other }) {
  if (node.anyOf && how < 2) return { anyOf: how ? node.anyOf.slice(1) : [...node.anyOf, other] };
  if (node.type === "object" && how < 3) {
    const required = node.required ?? [];
    const fields = Object.entries(node.properties ?? {}).filter(([name]) => name !== key);
    if (how > 0)
      return { ...node, properties: Object.fromEntries(how === 1 ? fields : [...fields, [key, other]]) };
    return {
      ...node,
      required: required.includes(key) ? required.filter((k) => k !== key) : [...required, key],
    };
  }
  return how === 3 ? { anyOf: [node, other] } : other;
}

function withEdit(schemas, edit) {
  let countdown = edit.at % schemas.flatMap(nodesOf).length;
  const visit = (node) => (countdown-- === 0 ? edited(node, edit) : mapChildren(node, visit));
  return schemas.map(visit);
}

const edit = fc.record({
  at: fc.nat(),
  how: fc.nat(4),
  key: fc.constantFrom(...keys),
  other: schemaOf(1, false),
});
const named = (schemas) => new Map(schemas.map((schema, index) => [names[index], schema]));

/** Three types that may refer to each other, before and after one or two edits. */
export const versions = fc
  .tuple(definitions, fc.array(edit, { minLength: 1, maxLength: 2 }))
  .map(([schemas, edits]) => ({ old: named(schemas), new: named(edits.reduce(withEdit, schemas)) }));

const atoms = [null, true, false, 0, 1, 2, 3, 0.5, 1.5, -1, 6, "", " ", "x", "y", "xy", "yyy"];

const { value } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(...atoms), fc.array(tie("value"), { maxLength: 3 }), {
    weight: 2,
    arbitrary: fc
      .array(fc.tuple(fc.constantFrom(...keys, "z"), tie("value")), { maxLength: 3 })
      .map(Object.fromEntries),
  }),
}));

export const values = [...atoms, ...fc.sample(value, { seed: 1, numRuns: 600 })];
