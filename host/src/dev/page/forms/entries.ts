import {
  type Answer,
  type Field,
  type FieldIssue,
  type Primitive,
  isPrimitive,
} from "../../protocol/fields.js";
import type { ShownForm } from "../../protocol/state.js";
import { numberIn, parseExactly } from "./numbers.js";

/** What a control holds. A number, or JSON, is still the text that was typed. */
export type Entry = Answer | undefined;

export type Entries = ReadonlyMap<string, Entry>;

export interface ControlProps {
  /** Only a server's form has uploads and previews. */
  form?: ShownForm | undefined;
  field: Field;
  entry: Entry;
  onChange: (entry: Entry) => void;
}

export const listOf = (entry: Entry): Primitive[] => (entry === undefined ? [] : [entry].flat());

export const toggled = (list: readonly Primitive[], value: Primitive): Primitive[] =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

function entryOf({ control }: Field, value: unknown): Entry {
  if (control === "json") return JSON.stringify(value, null, 2);
  return isPrimitive(value) || (Array.isArray(value) && value.every(isPrimitive)) ? value : undefined;
}

/** The controls filled with `values`, or without any, as the fields start. */
export const entriesOf = (fields: readonly Field[], values?: Record<string, unknown>): Entries =>
  new Map(
    fields.map((field) => {
      const value = values ? new Map(Object.entries(values)).get(field.name) : field.initial;
      return [field.name, entryOf(field, value)];
    }),
  );

/** Undefined leaves the field out. Throws what is wrong with the entry. */
function answerOf({ control, multiple, required, initial }: Field, entry: Entry): unknown {
  const isBlank = (value: Entry) => value === undefined || (value === "" && control !== "choice");
  const read = (value: Entry) => (control === "number" ? numberIn(String(value)) : value);
  if (control === "switch") return entry ?? (required ? false : undefined);
  if (multiple) {
    const list = listOf(entry).filter((value) => !isBlank(value));
    // A list that the user has emptied is an answer. Without it, a server would assume its default.
    return list.length > 0 || required || initial !== undefined ? list.map(read) : undefined;
  }
  if (isBlank(entry)) return undefined;
  return control === "json" ? parseExactly(String(entry)) : read(entry);
}

/** What would be sent for each field, and the fields whose entry can't be. */
export function readEntries(fields: readonly Field[], entries: Entries) {
  const issues: FieldIssue[] = [];
  const answers = new Map<string, unknown>();
  for (const field of fields) {
    try {
      answers.set(field.name, answerOf(field, entries.get(field.name)));
    } catch (error) {
      issues.push({ field: field.name, message: error instanceof Error ? error.message : String(error) });
    }
  }
  return { answers, issues };
}
