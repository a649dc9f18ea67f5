import { dirname, resolve } from "node:path";
import type { Form } from "../../dev/panels.js";
import { plainField, plainForm } from "../../dev/parts.js";
import type { Choice, Field } from "../../dev/protocol/fields.js";
import type { ChatGPTHost } from "../chatgpt-host.js";
import type { ShownField } from "../forms/fields.js";
import type { PendingForm } from "../forms/pending-form.js";
import { isAccepted } from "../forms/uploads.js";

const fieldOf = (field: ShownField): Field => ({
  ...plainField(field),
  choices: field.choices.map(({ value, title, description, thumbnail, preview }) => ({
    value,
    title,
    description,
    image: thumbnail?.src,
    hasPreview: preview !== undefined,
  })),
  isImplicit: field.selection === "implicit",
  upload: field.upload && (field.upload.kind === "directory" ? "folder" : "file"),
});

export function formOf(host: ChatGPTHost, form: PendingForm, folder: string | undefined): Form {
  /** A browser tells no real path, so a picker adds what the preview's folder holds. */
  async function addable(field: string): Promise<Choice[]> {
    const { upload } = form.field(field);
    if (!upload || folder === undefined) return [];
    const files = await host.files.list();
    const paths = upload.kind === "directory" ? new Set([".", ...files.map(dirname)]) : files;
    return [...paths]
      .filter((path) => isAccepted(upload, path))
      .map((path) => ({ title: path, value: form.upload(field, resolve(folder, path)) }));
  }
  return {
    ...plainForm(form),
    fields: form.fields.map(fieldOf),
    addable,
    preview: async (field, uri) => (await form.preview(field, uri)).contents,
  };
}
