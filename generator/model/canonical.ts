import type { Schema } from "../schema/schema.js";
import type { Fact, Facts } from "./facts.js";
import { mapSchemas } from "./map-facts.js";

const ranks = (keys: string) => new Map(keys.split(/\s+/).map((key, rank) => [key, rank]));

const keywordRanks = ranks(
  `$ref type const enum anyOf allOf properties required additionalProperties prefixItems items
  minimum exclusiveMinimum maximum exclusiveMaximum minLength maxLength minItems maxItems`,
);
const fieldRanks = ranks(
  "id name kind method key carrier path sender receiver producer consumer schema params result",
);

/** A copy without undefined values. Keys with a rank come first, and the others by the alphabet. */
function sorted<T extends object>(value: T, order: ReadonlyMap<string, number>): T {
  const rank = (key: string) => order.get(key) ?? order.size;
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  return Object.fromEntries(entries.sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1))) as T;
}

/** One spelling for what TypeScript can write in only one way. */
function canonicalNode(node: Schema): Schema {
  const declared = Object.keys(node.properties ?? {});
  const required = new Set(node.required);
  const inOrder = new Set([...declared.filter((key) => required.has(key)), ...required]);
  return sorted(
    {
      ...node,
      properties: declared.length > 0 ? node.properties : undefined,
      required: inOrder.size > 0 ? [...inOrder] : undefined,
      items: node.items ?? (node.type === "array" && !node.prefixItems ? {} : undefined),
    },
    keywordRanks,
  );
}

const canonicalFact = <F extends Fact>(fact: F): F => sorted(mapSchemas(fact, canonicalNode), fieldRanks);

/**
 * The same facts in the order of their sections, and each with its keys in one order, so that the output
 * does not depend on how a document puts them.
 */
export function canonical<F extends Facts>(facts: F): F {
  const places = new Map(facts.sections.map(({ id }, index) => [id, index]));
  const placeOf = ({ section }: Fact) => places.get(section) ?? -1;
  const ordered = <Item extends Fact>(list: readonly Item[]) =>
    list.map(canonicalFact).sort((a, b) => placeOf(a) - placeOf(b));
  return {
    ...facts,
    types: ordered(facts.types),
    operations: ordered(facts.operations),
    slots: ordered(facts.slots),
    errors: facts.errors && ordered(facts.errors),
    resultTypes: facts.resultTypes && ordered(facts.resultTypes),
    tables: ordered(facts.tables),
    statements: facts.statements.map(canonicalFact),
  };
}
