import { argumentMismatches } from "@extgen/sdk/internal";
import type { ArgumentsForm } from "../../protocol/fields.js";
import { shapesOf } from "../../protocol/schema-fields.js";
import { type Entries, entriesOf, readEntries } from "./entries.js";
import { parseExactly } from "./numbers.js";

export type Arguments = Record<string, unknown>;

/** What the user has entered: in the fields of one variant, or while `json` is set, as text. */
export interface Entered {
  readonly variant: number;
  readonly entries: Entries;
  readonly json?: string | undefined;
}

export const fieldsOf = ({ variants }: ArgumentsForm, variant: number) => variants[variant]?.fields ?? [];

export const blank = (form: ArgumentsForm, variant: number): Entered => ({
  variant,
  entries: entriesOf(fieldsOf(form, variant)),
});

export function readFields(form: ArgumentsForm, { variant, entries }: Entered) {
  const { answers, issues } = readEntries(fieldsOf(form, variant), entries);
  const args: Arguments = Object.fromEntries([...answers].filter(([, value]) => value !== undefined));
  return { args, issues };
}

/** Throws what is wrong with the text. */
export function readJson(json: string): Arguments {
  const args = parseExactly(json);
  if (args !== null && typeof args === "object" && !Array.isArray(args)) return args as Arguments;
  throw new Error("The arguments must be a JSON object.");
}

/** The arguments in the fields of the first variant that holds them all as they are, if any does. */
export function inFields(form: ArgumentsForm, args: Arguments): Entered | undefined {
  return form.variants
    .map(({ fields }, variant) => ({ variant, entries: entriesOf(fields, args) }))
    .find((entered) => {
      const read = readFields(form, entered).args;
      const fits = (name: string) => {
        const field = fieldsOf(form, entered.variant).find((candidate) => candidate.name === name);
        const given = [args[name]].flat();
        const isOffered = (value: unknown) => field?.choices?.some((choice) => choice.value === value);
        return field?.control !== "choice" || given.every(isOffered);
      };
      return Object.keys(args).every(
        (name) => JSON.stringify(read[name]) === JSON.stringify(args[name]) && fits(name),
      );
    });
}

export function firstEntered(form: ArgumentsForm): Entered {
  const { initial, variants } = form;
  const hasFields = variants.some(({ fields }) => fields.length > 0);
  const filled = initial ? inFields(form, initial) : blank(form, 0);
  return (
    (hasFields ? filled : undefined) ?? { ...blank(form, 0), json: JSON.stringify(initial ?? {}, null, 2) }
  );
}

/** Servers often drop a key that they don't know, and say nothing. Of a union, the closest shape counts. */
export function warningAbout(schema: object, args: Arguments): string | undefined {
  const [closest = []] = shapesOf(schema)
    .map((inputSchema) => argumentMismatches({ inputSchema }, args, { findsTypos: true }))
    .sort((a, b) => a.length - b.length);
  const reasons = closest.filter(({ code }) => code === "unknown").map(({ reason }) => reason);
  return reasons.length > 0 ? `The schema differs: ${reasons.slice(0, 5).join("; ")}.` : undefined;
}
