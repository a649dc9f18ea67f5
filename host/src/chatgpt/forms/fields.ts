import {
  type Form,
  type FormContent,
  type FormField,
  type FormOption,
  type Icon,
  type PreviewTarget,
  type Resource,
  slots,
  type UserResourceOptions,
} from "@extgen/sdk/openai";
import { allowsUploads } from "@extgen/sdk/openai-internal";
import { isRecord, keyOf, rawSlot, readSlot, valueAt } from "@extgen/sdk/internal";

/** An option, a suggestion or a resource that a field offers. */
export interface FieldChoice {
  readonly value: string;
  readonly title: string;
  readonly description?: string | undefined;
  readonly thumbnail?: Icon | undefined;
  readonly preview?: PreviewTarget | undefined;
}

export type Upload = UserResourceOptions & Required<Pick<UserResourceOptions, "kind">>;

/** A field as the user sees it. */
export interface ShownField {
  readonly name: string;
  readonly title: string;
  readonly required: boolean;
  /** With `text`, the choices are only suggestions. */
  readonly control: "text" | "number" | "switch" | "choice" | "resource";
  /** Whether the answer is a list. */
  readonly multiple: boolean;
  readonly choices: readonly FieldChoice[];
  /** True once one choice has a thumbnail. Those without get the host's fallback image. */
  readonly showsImages: boolean;
  /** For a list of resources. */
  readonly selection: "explicit" | "implicit" | undefined;
  /** What the user may add to a picker. Undefined when it has no upload input. */
  readonly upload: Upload | undefined;
  /** What is submitted if the user leaves the field alone. */
  readonly initial: FormContent[string] | undefined;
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
  value: option.const,
  title: option.title,
  description: option.description,
  thumbnail: readSlot(slots.choiceThumbnail, option),
});

const resourceChoice = (resource: Resource): FieldChoice => ({
  value: resource.uri,
  title: resource.title ?? resource.name,
  description: resource.description,
  thumbnail: readSlot(slots.optionThumbnail, resource),
  preview: readSlot(slots.optionPreview, resource)?.target,
});

function controlOf(field: FormField): [ShownField["control"], FieldChoice[]] {
  switch (field.type) {
    case "boolean":
      return ["switch", []];
    case "number":
    case "integer":
      return ["number", []];
    case "string":
    case "array": {
      const input = readSlot(slots.fieldInput, field);
      if (input) return ["resource", input.options.map(resourceChoice)];
      const [text, options, names] =
        field.type === "array" ? [field.items, field.items.anyOf] : [field, field.oneOf, field.enumNames];
      if (options) return ["choice", options.map(optionChoice)];
      const values = "enum" in text ? text.enum : undefined;
      if (values)
        return ["choice", values.map((value, index) => ({ value, title: names?.[index] ?? value }))];
      return ["text", (readSlot(slots.fieldSuggestions, text) ?? []).map(optionChoice)];
    }
  }
}

export function fieldsOf({ properties, required }: Form): ShownField[] {
  const requiredNames = new Set(required);
  return Object.entries(properties).map(([name, schema]) => {
    const [control, choices] = controlOf(schema);
    const multiple = schema.type === "array";
    const input = multiple ? readSlot(slots.fieldInput, schema) : undefined;
    const selection = input && (input.selection ?? "explicit");
    return {
      name,
      title: schema.title ?? name,
      required: requiredNames.has(name),
      control,
      multiple,
      choices,
      showsImages: choices.some(({ thumbnail }) => thumbnail),
      selection,
      upload: uploadOf(schema),
      initial: selection === "implicit" ? choices.map(({ value }) => value) : schema.default,
      schema,
    };
  });
}
