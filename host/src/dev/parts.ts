// What families make their panels of.
import { valueAt } from "@extgen/sdk/internal";
import type { ContentBlock } from "@modelcontextprotocol/client";
import type { Field as HostField } from "../core/forms/fields.js";
import type { FormAnswers, Form as HostForm } from "../core/forms/form.js";
import type { Form } from "./panels.js";
import type { Field } from "./protocol/fields.js";
import { exampleOf } from "./protocol/schema-fields.js";

export const imageOf = (block: ContentBlock): string | undefined =>
  block.type === "image" ? `data:${block.mimeType};base64,${block.data}` : undefined;

const controls = ["text", "number", "switch"] as const;

/** A control that a family has added is drawn as a choice. */
export function plainField(field: HostField): Field {
  const { name, title, required, multiple, choices, initial, schema } = field;
  const description = valueAt(schema, ["description"]);
  return {
    name,
    title,
    description: typeof description === "string" ? description : undefined,
    required,
    control: controls.find((control) => control === field.control) ?? "choice",
    multiple,
    choices: choices.map(({ value, title, description }) => ({ value, title, description })),
    initial,
    example: exampleOf(valueAt(schema, ["format"])),
  };
}

/** A form of the host, as the page shows it. */
export const plainForm = (form: HostForm): Form => ({
  id: form.id,
  message: form.message,
  fields: form.fields.map(plainField),
  submit(given) {
    // The form checks them.
    const answers = given as FormAnswers;
    const issues = form.check(answers);
    if (issues.length === 0) form.submit(answers);
    return issues.map(({ path, expected }) => {
      const field = String(path[0]);
      return {
        field,
        message: answers[field] === undefined ? "This needs an answer." : `Expected ${expected}.`,
      };
    });
  },
  decline: () => form.decline(),
  cancel: () => form.cancel(),
});
