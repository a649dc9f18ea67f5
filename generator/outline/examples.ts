import type { Binding, Operation, Slot } from "../model/facts.js";
import { sampleOf } from "../schema/sample.js";
import { type Definitions, isJsonObject, type Json, type Path, type Schema } from "../schema/schema.js";
import { declaredKeys, shapesOf } from "../schema/shapes.js";
import { placeOf, slotIdAt } from "./fact-tables.js";

/** What the line above an example says that it shows. */
export type Subject = Pick<Binding, "as" | "target">;

export function subjectOf(caption: string): Subject | undefined {
  const [, half, method] = /^Example of the (params|result) of `([^`]+)`:$/.exec(caption) ?? [];
  if (method) return { as: half === "params" ? "params" : "result", target: method };
  const [, name, carrier] = /^Example of the (?:type|key) `([^`]+)`(?: on `([^`]+)`)?:$/.exec(caption) ?? [];
  if (!name) return undefined;
  return carrier ? { as: "slot", target: slotIdAt(carrier, name) } : { as: "type", target: name };
}

/** Where the subject's value is in an example. A method's may stand alone or in its message. */
export function pathIn(value: Json, { as, target }: Subject, slots: readonly Slot[]): Path {
  if (as === "slot") return slots.find(({ id }) => id === target)?.path ?? [];
  return as !== "type" && isJsonObject(value) && value.jsonrpc ? [as] : [];
}

/** An example to print. */
export interface MadeExample {
  subject: Subject;
  /** Text and code in turn. */
  caption: string[];
  around(value: Json): Json;
}

export const typeExample = (name: string): MadeExample => ({
  subject: { as: "type", target: name },
  caption: ["Example of the type ", name, ":"],
  around: (value) => value,
});

export const slotExample = (slot: Slot): MadeExample => ({
  subject: { as: "slot", target: slot.id },
  caption: ["Example of the key ", placeOf(slot), " on ", slot.carrier, ":"],
  around: (value) => slot.path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value),
});

export function operationExample({ id, kind, method }: Operation, half: "params" | "result"): MadeExample {
  const envelope = {
    jsonrpc: "2.0",
    ...(kind !== "notification" && { id: 1 }),
    ...(half === "params" && { method }),
  };
  return {
    subject: { as: half, target: id },
    caption: [`Example of the ${half} of `, id, ":"],
    around: (value) => (kind === "tool" ? value : { ...envelope, [half]: value }),
  };
}

/** A value with its optional fields too, where they can all stand together. */
export function fullSample(schema: Schema, definitions: Definitions): Json | undefined {
  const [shape = []] = shapesOf([schema], definitions);
  const required = declaredKeys(shape).filter((key) => key !== "_meta");
  const full: Schema = { allOf: [...shape, { type: "object", required }] };
  return (required.length > 0 && sampleOf(full, definitions)) || sampleOf(schema, definitions);
}
