import type { Reporter } from "../diagnostics/reporter.js";
import { readJsonBlock } from "../extract/strict-json.js";
import type { Outline } from "../extract/outline.js";
import type { Block } from "../markdown/document.js";
import type { Example, Facts, NamedType, Operation, Slot, SupportTable } from "../model/facts.js";
import { Topics } from "../model/topics.js";
import { refTo } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { pathIn } from "./examples.js";
import type { ExplicitBlocks } from "./explicit-blocks.js";
import { factTables, type TabledList, tabledLists, typesIn } from "./fact-tables.js";
import { readRows, type Stated } from "./read-rows.js";

/** The types of a document, and what ties them to the wire. */
export type Wire = Pick<Facts, TabledList | "types" | "examples" | "identifier" | "doubts">;

export interface Document {
  blocks: ExplicitBlocks;
  declared: readonly NamedType[];
  /** The `ts` block of each declared type. */
  blockOf: ReadonlyMap<string, Block>;
  tables: readonly SupportTable[];
}

/** The sections that hold anything besides explicit blocks, support tables and the types that rows lead to. */
function openSections({ blocks, declared, blockOf, tables }: Document, stated: Stated): Set<string> {
  const roots = [
    ...tabledLists.flatMap((list) =>
      stated[list].flatMap((fact) => typesIn(fact, factTables[list]).map(([, schema]) => schema)),
    ),
    ...[...stated.directions.keys(), ...stated.inlined].map(refTo),
  ];
  const reached = reachedNames(roots, new Map(declared.map(({ name, schema }) => [name, schema])));
  const settled = new Set([...blockOf.values()].map(({ at }) => at));
  for (const { at } of tables) if (at) settled.add(at);
  return new Set([
    ...blocks.rest.placed.filter(({ block }) => !settled.has(block.at)).map(({ section }) => section),
    ...declared.filter(({ name }) => !reached.has(name)).map(({ section }) => section),
  ]);
}

function statedExamples({ blocks }: Document, { slots }: Stated, reporter: Reporter): Example[] {
  return blocks.examples.flatMap(({ subject, block, section }) =>
    readJsonBlock(block, reporter).map((value) => ({
      bindings: [{ ...subject, path: pathIn(value, subject, slots) }],
      value,
      section,
      origin: "declared",
      at: block.at,
    })),
  );
}

/** A method that only prose gives is gated by the capability that a row gives its receiver in the same part. */
function gated(operation: Operation, slots: readonly Slot[], topics: Topics): Operation {
  if (operation.capability ?? operation.core) return operation;
  const capability = slots.find(
    ({ carrier, producer, section }) =>
      carrier.endsWith("-capabilities") &&
      producer === operation.receiver &&
      topics.contains(section, operation.section),
  );
  return { ...operation, capability: capability?.id };
}

const nothing: Wire = { types: [], slots: [], operations: [], examples: [] };

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

/**
 * What the explicit tables state, and what `infer` finds besides in the sections that hold more than those.
 * An outline has no such section, so nothing about it is inferred.
 */
export function readWire(
  document: Document,
  infer: (outline: Outline, types: readonly NamedType[]) => Wire,
  reporter: Reporter,
): Wire {
  const { blocks, declared } = document;
  if (blocks.tables.length + blocks.examples.length === 0) return infer(blocks.rest, declared);
  const stated = readRows(blocks, new Map(declared.map(({ name, schema }) => [name, schema])), reporter);
  const open = openSections(document, stated);
  const isOpen = ({ section }: { section: string }) => open.has(section);
  const named = declared.filter(({ name }) => !stated.inlined.has(name));
  const inferred =
    open.size > 0 ? infer({ ...blocks.rest, placed: blocks.rest.placed.filter(isOpen) }, named) : nothing;

  const added = <F extends { section: string }>(
    found: F[] = [],
    rows: readonly F[],
    idOf: (fact: F) => unknown,
  ) => {
    const taken = new Set(rows.map(idOf));
    return found.filter((fact) => isOpen(fact) && !taken.has(idOf(fact)));
  };
  // A key that has a row gets no other place from the prose beside that row.
  const isRestated = (slot: Slot) =>
    stated.slots.some(
      ({ key, section }) => key === slot.key && (section === slot.section || slot.carrier === "unknown"),
    );
  const slots = [
    ...stated.slots,
    ...added(inferred.slots, stated.slots, ({ id }) => id).filter((slot) => !isRestated(slot)),
  ];
  const topics = new Topics(blocks.rest.sections);
  const operations = [
    ...stated.operations,
    ...added(inferred.operations, stated.operations, ({ id }) => id).map((each) =>
      gated(each, stated.slots, topics),
    ),
  ];
  const settled = named.filter((type) => !isOpen(type));
  const isSettled = new Set(settled.map(({ name }) => name));
  const types = [...settled, ...inferred.types.filter(({ name }) => !isSettled.has(name))];

  const targets = new Set([
    ...[...slots, ...operations].map(({ id }) => id),
    ...types.map(({ name }) => name),
  ]);
  return {
    identifier: stated.identifier ?? inferred.identifier,
    doubts: inferred.doubts,
    types: types.map((type) =>
      stated.directions.has(type.name) ? { ...type, directions: stated.directions.get(type.name) } : type,
    ),
    slots,
    operations,
    errors: unlessEmpty([...stated.errors, ...added(inferred.errors, stated.errors, ({ code }) => code)]),
    resultTypes: unlessEmpty([
      ...stated.resultTypes,
      ...added(inferred.resultTypes, stated.resultTypes, ({ resultType }) => resultType),
    ]),
    examples: [...statedExamples(document, stated, reporter), ...inferred.examples].map((example) => ({
      ...example,
      bindings: example.bindings.filter(({ as, target }) => as === "core" || targets.has(target)),
    })),
  };
}
