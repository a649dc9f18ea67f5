import * as slots from "../openai/slots.js";
import type {
  FieldLabels,
  Icon,
  ListField,
  PreviewTarget,
  Resource,
  ResourceInput,
  StringField,
} from "../openai/types/index.js";
import { ExtensionError } from "../runtime/errors.js";
import { withSlot } from "../runtime/slot-access.js";
import { defined } from "./defined.js";

/** A resource to pick, with the image that stands for it and what opens when a person looks closer. */
export function resourceOption({
  thumbnail,
  preview,
  ...resource
}: Resource & { thumbnail?: Icon; preview?: PreviewTarget }): Resource {
  const shown = thumbnail ? withSlot(slots.optionThumbnail, resource, thumbnail) : resource;
  return preview ? withSlot(slots.optionPreview, shown, { target: preview }) : shown;
}

type Picker = FieldLabels & Pick<ResourceInput, "options" | "userOptions">;

/** A field whose answer is the URI of one resource. With `userOptions`, a person may add their own. */
export function resourceField({ options, userOptions, ...field }: Picker & Pick<StringField, "default">) {
  const input = defined<Omit<ResourceInput, "selection">>({ type: "resource", options, userOptions });
  return { type: "string", format: "uri", ...field, "x-openai-input": input } satisfies StringField;
}

type Default = Pick<ListField, "default">;
type Selection =
  ({ selection?: "explicit" } & Default) | ({ selection: "implicit" } & { [Key in keyof Default]?: never });

/** A field whose answer is a list of URIs. With implicit selection every option starts chosen, and a person may add files. */
export function resourceListField(
  picker: Picker & Pick<ListField, "minItems" | "maxItems"> & Selection,
): ListField {
  const { options, userOptions, selection, ...field } = picker;
  const input = defined<ResourceInput>({ type: "resource", selection, options, userOptions });
  const list = { type: "array", items: { type: "string", format: "uri" }, ...field } satisfies ListField;
  // The compiler can't see that `Selection` keeps a default apart from implicit selection.
  return { ...list, ["x-openai-input" satisfies keyof ListField]: input } as ListField;
}

export interface ExactNumber extends FieldLabels, Pick<StringField, "default"> {
  /** The most digits after the point. The default, 0, asks for an integer. */
  decimals?: number;
  /** Whether a minus sign is allowed. Defaults to true. */
  negative?: boolean;
}

/** A field for a number that must not be rounded. Its answer is text, for `BigInt` or a decimal library. */
export function exactNumberField({ decimals = 0, negative = true, ...field }: ExactNumber = {}) {
  if (!Number.isInteger(decimals) || decimals < 0) {
    throw new ExtensionError(
      "invalid-declaration",
      `decimals must be a nonnegative integer, not ${decimals}.`,
      { rule: "exact-numeric-text" },
    );
  }
  const pattern = `^${negative ? "-?" : ""}[0-9]+${decimals > 0 ? `(\\.[0-9]{1,${decimals}})?` : ""}$`;
  return { type: "string", ...field, pattern } satisfies StringField;
}
