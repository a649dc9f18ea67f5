import {
  type Form,
  type FormField,
  type FormOption,
  type Icon,
  type PreviewTarget,
  type Resource,
  slots,
  type UserResourceOptions,
} from "@extgen/sdk/openai";
import { allowsUploads } from "@extgen/sdk/openai-internal";
import { type Issue, isRecord, issueAt, keyOf, rawSlot, readSlot, valueAt } from "@extgen/sdk/internal";
import { type Choice, type Control, choiceOf, type Field, fieldOf } from "../../core/forms/fields.js";
import { numberChoicesOf } from "../older-shapes.js";

/** An option, a suggestion or a resource that a field offers. */
export interface FieldChoice extends Choice {
  readonly thumbnail?: Icon | undefined;
  readonly preview?: PreviewTarget | undefined;
}

export type Upload = UserResourceOptions & Required<Pick<UserResourceOptions, "kind">>;

/** A field as the user sees it. */
export interface ShownField extends Field {
  /** With `text`, the choices are only suggestions. With `number`, they are the only numbers allowed. */
  readonly control: Control | "resource";
  readonly choices: readonly FieldChoice[];
  /** True once one choice has a thumbnail. Those without get the host's fallback image. */
  readonly showsImages: boolean;
  /** For a list of resources. */
  readonly selection: "explicit" | "implicit" | undefined;
  /** What the user may add to a picker. Undefined when it has no upload input. */
  readonly upload: Upload | undefined;
  /** As the server sent it. */
  readonly schema: FormField;
}

export function uploadOf(field: FormField): Upload | undefined {
  const input = readSlot(slots.fieldInput, field);
  if (!input || !allowsUploads(input)) return undefined;
  return { ...input.userOptions, kind: input.userOptions?.kind ?? "file" };
}

/** A keyword that only an extended form has, if the schema uses one. */
export function extendedKeywordIn(schema: unknown): string | undefined {
  const properties = valueAt(schema, ["properties"]);
  const holders = Object.values(isRecord(properties) ? properties : {}).flatMap((field) =>
    [field, valueAt(field, ["items"]), valueAt(field, ["oneOf"]), valueAt(field, ["items", "anyOf"])].flat(),
  );
  const used = [slots.fieldInput, slots.fieldSuggestions, slots.choiceThumbnail].find((slot) =>
    holders.some((holder) => rawSlot(slot, holder) !== undefined),
  );
  if (used) return keyOf(used);
  return holders.some((holder) => valueAt(holder, ["pattern"]) !== undefined) ? "pattern" : undefined;
}

const optionChoice = (option: FormOption): FieldChoice => ({
  ...choiceOf(option),
  thumbnail: readSlot(slots.choiceThumbnail, option),
});

const resourceChoice = (resource: Resource): FieldChoice => ({
  value: resource.uri,
  title: resource.title ?? resource.name,
  description: resource.description,
  thumbnail: readSlot(slots.optionThumbnail, resource),
  preview: readSlot(slots.optionPreview, resource)?.target,
});

function controlOf(
  field: FormField,
  plain: ReturnType<typeof fieldOf>,
): [ShownField["control"], readonly FieldChoice[]] {
  const input = (field.type === "string" || field.type === "array") && readSlot(slots.fieldInput, field);
  if (input) return ["resource", input.options.map(resourceChoice)];
  const numbers = numberChoicesOf(field)?.map(String);
  if (numbers) return ["number", numbers.map((value) => ({ value, title: value }))];
  if (plain.control !== "text") return [plain.control, plain.choices];
  const suggestions = readSlot(slots.fieldSuggestions, field.type === "array" ? field.items : field);
  return ["text", (suggestions ?? []).map(optionChoice)];
}

export function fieldsOf({ properties, required }: Form): ShownField[] {
  const requiredNames = new Set(required);
  return Object.entries(properties).map(([name, schema]) => {
    const plain = fieldOf(name, schema, requiredNames.has(name), optionChoice);
    const [control, choices] = controlOf(schema, plain);
    const input = plain.multiple ? readSlot(slots.fieldInput, schema) : undefined;
    const selection = input && (input.selection ?? "explicit");
    return {
      ...plain,
      control,
      choices,
      showsImages: choices.some(({ thumbnail }) => thumbnail),
      selection,
      upload: uploadOf(schema),
      initial: selection === "implicit" ? choices.map(({ value }) => value) : plain.initial,
      schema,
    };
  });
}

export function numberChoiceIssues({ name, schema }: ShownField, answer: unknown): Issue[] {
  const numbers = numberChoicesOf(schema);
  if (!numbers || typeof answer !== "number" || numbers.includes(answer)) return [];
  return [issueAt([name], `one of ${numbers.join(", ")}`)];
}
