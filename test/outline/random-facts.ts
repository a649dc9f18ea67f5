import { slotId } from "../../generator/model/facts.js";
import { refTo } from "../../generator/schema/schema.js";
import { mapDeep } from "../../generator/schema/walk.js";
import { randomTypes } from "../validators/support/random.js";

const titles = ["Pins", "params", "Titles", "a/b | c", "Ünï *x* <y>", "Why? [z](q)", "x_y_z & co", "日本語"];
const keys = ["acme/pin", "ui", "com.acme", "x-acme-a|b", 'a"b', "__proto__"];
const carriers = [
  "tool",
  "host-capabilities",
  "server-capabilities",
  "params:a/b",
  "any-result",
  "type:Prompt",
];
const parties = ["app", "host", "server"];

const isObject = ({ type, anyOf, allOf }) => (anyOf ?? allOf)?.every(isObject) ?? type === "object";

/** In TypeScript a scalar and an object make a branded scalar, so only objects are intersected. */
const declarable = (node) => (node.allOf && !isObject(node) ? { anyOf: node.allOf } : node);

/** The facts of a document that nobody would write, with every kind of fact and field. */
export function randomFacts(random) {
  const { pick, chance, below, some } = random;
  const maybe = (fields) => (chance(0.35) ? fields : {});
  const unique = (list, keyOf) => [...new Map(list.map((item) => [keyOf(item), item])).values()];

  const sections = [];
  for (let index = below(6); index > 0; index--) {
    const last = sections.at(-1);
    const parent = last && pick([last.id, last.parent, undefined]);
    sections.push({
      id: `s/${index}`,
      title: pick(titles),
      anchor: pick(["pins", "é 1"]),
      ...(parent && { parent }),
    });
  }
  const fact = () => ({ section: pick(["", ...sections.map(({ id }) => id)]), origin: "declared" });

  const annotated = (node) => ({
    ...node,
    ...(node.const === undefined && !node.enum && chance(0.05) && { deprecated: true }),
    ...(node.type === "string" && !node.enum && chance(0.2) && { default: pick(["a", "*/ @x", ""]) }),
    ...(node.pattern &&
      chance(0.3) && { pattern: pick(["^a*/b$", " a ", "@format x", "a\nb"]), "x-expected": "a word" }),
  });
  const schemas = Object.entries(randomTypes(random, 8)).map(([name, schema]) => [
    name,
    mapDeep(mapDeep(schema, declarable), annotated),
  ]);
  const types = schemas.map(([name, schema]) => ({
    ...fact(),
    name,
    schema,
    ...maybe({ directions: [["host", "app"]] }),
  }));
  const schema = () =>
    pick([refTo(pick(types).name), pick(types).schema, refTo("MCP.Icon"), { type: "object" }]);

  const slots = unique(
    some(5, () => {
      const [carrier, key] = [pick(carriers), pick(keys)];
      const path = [...pick([[], ["_meta"], ["a", "b c"]]), key];
      const sides = maybe({ producer: pick(parties), consumer: pick(parties) });
      const notes = { ...maybe({ deprecated: true }), ...maybe({ blockTypes: ["text", "a|b"] }) };
      return {
        ...fact(),
        id: slotId(carrier, path),
        key,
        carrier,
        path,
        schema: schema(),
        ...sides,
        ...notes,
      };
    }),
    ({ id }) => id,
  );
  const capability = () => pick(slots.filter(({ carrier }) => carrier.endsWith("capabilities")))?.id;
  const operations = some(4, (index) => {
    const kind = pick(["request", "notification", "tool"]);
    const id = kind === "tool" ? `acme/pin.tool${index}` : `acme/do_${index}`;
    return {
      ...fact(),
      id,
      kind,
      ...(kind === "tool" ? { method: "tools/call", toolField: `tool${index}` } : { method: id }),
      params: schema(),
      ...(kind !== "notification" && { result: schema() }),
      ...maybe({ sender: pick(parties), receiver: pick(parties) }),
      ...maybe({ capability: capability() }),
      ...maybe({ versions: { from: "2026-07-28" }, core: true }),
      ...maybe({ errors: [-32001, 4], setting: "read" }),
    };
  });
  const supports = ["supported", "partial", "planned", "unsupported"];
  const table = ({ id: section }) => ({
    id: section,
    section,
    origin: "declared",
    platforms: true,
    columns: ["Web", "iOS"].map((title) => ({ id: title.toLowerCase(), title })),
    rows: sections.map(({ id }) => ({
      id,
      title: pick(titles),
      section: id,
      cells: { web: pick(supports), ios: pick(supports) },
    })),
  });
  return {
    title: pick(["", "Acme *1*"]),
    ...maybe({ identifier: "com.acme/pins" }),
    ...maybe({
      errors: [{ ...fact(), code: -32001, name: "PinGone", ...maybe({ data: schema(), core: true }) }],
    }),
    ...maybe({
      resultTypes: [{ ...fact(), resultType: "pin", methods: ["tools/call", "a/b"], schema: schema() }],
    }),
    sections,
    types,
    slots,
    operations,
    tables: sections.slice(0, below(2)).map(table),
    statements: [],
    examples: [],
  };
}
