import { type Carrier, type Facts, type Operation, type Slot, slotId } from "../model/facts.js";
import type { Schema } from "../schema/schema.js";

/** The lists of facts that an outline gives as tables. */
export const tabledLists = ["slots", "operations", "resultTypes", "errors"] as const;
export type TabledList = (typeof tabledLists)[number];
export type TabledFact<List extends TabledList = TabledList> = NonNullable<Facts[List]>[number];

/** A row, by the titles of the columns. An empty cell is left out. */
export type Cells = Partial<Record<string, string>>;

/** How one kind of fact is written as a row, and read from one. Any other field goes under "Notes". */
export interface FactTable<List extends TabledList = TabledList> {
  /** In the order of printing. */
  columns: readonly string[];
  /** The columns that tell this table from any other. */
  required: readonly string[];
  /** The columns that hold a type, each with the field that it fills. */
  types: Readonly<Record<string, string>>;
  /** The columns that hold plain words. The others hold code. */
  plain: readonly string[];
  cellsOf(fact: TabledFact<List>, slots: readonly Slot[]): Cells;
  /** The fields that the other columns give, not yet validated. */
  fieldsOf(cells: Cells, slots: readonly Slot[]): object;
}

const step = /\.?([\w$]+)|\[("(?:[^"\\]|\\["\\])*")\]/gy;

/** The steps of `_meta["acme/pin"]` or `sampling.tools`. Any other text is one step. */
function pathOf(text = ""): string[] {
  const steps = [...text.matchAll(step)];
  if (steps.reduce((length, [whole]) => length + whole.length, 0) !== text.length) return [text];
  return steps.map(([, name, quoted = ""]) => name ?? (JSON.parse(quoted) as string));
}

export const placeOf = ({ carrier, path }: Slot): string => slotId(carrier, path).slice(carrier.length + 1);

export const slotIdAt = (carrier: string, place: string): string => slotId(carrier as Carrier, pathOf(place));

const keys: FactTable<"slots"> = {
  columns: ["Key", "Carrier", "Type", "Producer", "Consumer"],
  required: ["Key", "Carrier", "Type"],
  types: { Type: "schema" },
  plain: ["Producer", "Consumer"],
  cellsOf: (slot) => ({
    Key: placeOf(slot),
    Carrier: slot.carrier,
    Producer: slot.producer,
    Consumer: slot.consumer,
  }),
  fieldsOf: ({ Key = "", Carrier: carrier = "", Producer: producer, Consumer: consumer }) => {
    const path = pathOf(Key);
    return { id: slotIdAt(carrier, Key), key: path.at(-1), carrier, path, producer, consumer };
  },
};

const capabilitiesCalled = (key: string | undefined, slots: readonly Slot[]): Slot[] =>
  slots.filter((slot) => slot.carrier.endsWith("-capabilities") && slot.key === key);

/** A capability goes by its key, unless two parties advertise that key. */
function capabilityCell({ capability }: Operation, slots: readonly Slot[]): string | undefined {
  const key = slots.find(({ id }) => id === capability)?.key;
  const [only, another] = capabilitiesCalled(key, slots);
  return only?.id === capability && !another ? key : capability;
}

const methods: FactTable<"operations"> = {
  columns: ["Method", "Kind", "Sender", "Receiver", "Params", "Result", "Capability"],
  required: ["Method", "Sender", "Receiver", "Params"],
  types: { Params: "params", Result: "result" },
  plain: ["Kind", "Sender", "Receiver"],
  cellsOf: (operation, slots) => ({
    Method: operation.id,
    Kind: operation.kind,
    Sender: operation.sender,
    Receiver: operation.receiver,
    Capability: capabilityCell(operation, slots),
  }),
  fieldsOf: ({ Method: id, Result, Kind: kind = Result ? "request" : "notification", ...cells }, slots) => {
    const called = capabilitiesCalled(cells.Capability, slots);
    return {
      id,
      kind,
      method: kind === "tool" ? "tools/call" : id,
      toolField: kind === "tool" ? id?.slice(id.lastIndexOf(".") + 1) : undefined,
      sender: cells.Sender,
      receiver: cells.Receiver,
      capability:
        (called.find(({ producer }) => producer === cells.Receiver) ?? called[0])?.id ?? cells.Capability,
    };
  },
};

const resultTypes: FactTable<"resultTypes"> = {
  columns: ["Result type", "Answers", "Type"],
  required: ["Result type", "Answers", "Type"],
  types: { Type: "schema" },
  plain: [],
  cellsOf: (fact) => ({ "Result type": fact.resultType, Answers: fact.methods.join(", ") }),
  fieldsOf: (cells) => ({ resultType: cells["Result type"], methods: cells.Answers?.split(/, */) ?? [] }),
};

const errors: FactTable<"errors"> = {
  columns: ["Error class", "Code", "Data"],
  required: ["Error class", "Code"],
  types: { Data: "data" },
  plain: [],
  cellsOf: ({ name, code }) => ({ "Error class": name, Code: String(code) }),
  fieldsOf: (cells) => ({ name: cells["Error class"], code: Number(cells.Code) }),
};

export const factTables: Record<TabledList, FactTable> = {
  slots: keys,
  operations: methods,
  resultTypes,
  errors,
};

/** Each type that a fact has, with the column that it stands in. */
export function typesIn(fact: TabledFact, { types }: FactTable): [column: string, schema: Schema][] {
  const fields = new Map<string, unknown>(Object.entries(fact));
  return Object.entries(types).flatMap(([column, field]) => {
    const schema = fields.get(field) as Schema | undefined;
    return schema ? [[column, schema]] : [];
  });
}

export const notesColumn = "Notes";
export const emptyCell = "—";
/** After the name of a type that is declared only to be readable, and has no name in the output. */
export const inlinedMark = "(inlined)";

/** The table of types that no key or method carries, or whose direction is known. */
export const standaloneColumns = ["Standalone type", "Sent"] as const;
export const identifierColumn = "Extension identifier";
