import { dirname, resolve } from "node:path";
import type { FormContent } from "@extgen/sdk/openai";
import * as z from "zod/mini";
import { isAccepted } from "../../chatgpt/forms/uploads.js";
import type { Workbench } from "../session/workbench.js";
import { action, chatgptOf, fields, text, withId } from "./action.js";

const formOf = (bench: Workbench, id: string) => withId(chatgptOf(bench).forms, id);

/** What a picker lets the user add: a browser tells no real path, so it is what the preview's folder holds. */
async function addableTo(bench: Workbench, id: string, field: string) {
  const form = formOf(bench, id);
  const { upload } = form.field(field);
  const { folder } = bench.run.options;
  if (!upload || folder === undefined) return [];
  const files = await chatgptOf(bench).files.list();
  const paths = upload.kind === "directory" ? new Set([".", ...files.map(dirname)]) : files;
  return [...paths]
    .filter((path) => isAccepted(upload, path))
    .map((path) => ({ title: path, value: form.upload(field, resolve(folder, path)) }));
}

export const formActions = {
  /** Resolves to what is wrong with the answers, by field. With nothing wrong, they have been sent. */
  submitForm: action({ form: text, answers: fields<FormContent[string] | null>() }, (bench, input) => {
    const form = formOf(bench, input.form);
    const answers = Object.fromEntries(
      Object.entries(input.answers).map(([name, value]) => [name, value ?? undefined]),
    );
    const issues = form.check(answers);
    if (issues.length === 0) form.submit(answers);
    return issues.map(({ path, expected }) => {
      const field = String(path[0]);
      const isMissing = answers[field] === undefined;
      return { field, message: isMissing ? "This needs an answer." : `Expected ${expected}.` };
    });
  }),
  dismissForm: action({ form: text, how: z.enum(["decline", "cancel"]) }, (bench, { form, how }) =>
    formOf(bench, form)[how](),
  ),
  listAddable: action({ form: text, field: text }, (bench, { form, field }) => addableTo(bench, form, field)),
  /** Resolves to nothing for a preview that is an App, which shows as a view. */
  previewOption: action(
    { form: text, field: text, uri: text },
    async (bench, { form, field, uri }) => (await formOf(bench, form).preview(field, uri)).contents,
  ),
};
