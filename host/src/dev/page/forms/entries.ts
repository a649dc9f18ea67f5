import type { FormContent } from "@extgen/sdk/openai";
import type { ShownField } from "../../../chatgpt/forms/fields.js";
import { numberIn } from "../parts/number.js";

/** What a control holds. A number is still the text that was typed. */
export type Entry = FormContent[string] | undefined;

export interface ControlProps {
  form: string;
  field: ShownField;
  entry: Entry;
  onChange: (entry: Entry) => void;
}

export const listOf = (entry: Entry): string[] => (entry === undefined ? [] : [entry].flat().map(String));

export const toggled = (list: readonly string[], value: string): string[] =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/** What is sent for a field. `null` leaves it out. */
export function answerOf({ control, multiple, required, initial }: ShownField, entry: Entry) {
  if (control === "switch") return entry ?? (required ? false : null);
  if (multiple) {
    const list = listOf(entry).filter((value) => value !== "" || control !== "text");
    // A list that the user has emptied is an answer. Without it, a server would assume its default.
    return list.length > 0 || required || initial !== undefined ? list : null;
  }
  if (entry === undefined || (entry === "" && control !== "choice")) return null;
  return control === "number" ? numberIn(String(entry)) : entry;
}
