import * as z from "zod/mini";
import type { Form, SettingsSheet } from "../panels.js";
import type { Answer } from "../protocol/fields.js";
import type { ShownForm, ShownSettings } from "../protocol/state.js";
import { inside, type Place, shownCommand } from "./commands.js";
import { anyObject } from "./handles.js";

const settingInput = z.object({ value: z.union([z.string(), z.number(), z.boolean()]) });
const answersInput = z.object({ answers: anyObject<Answer | null>() });
const fieldInput = z.object({ field: z.string() });
const choiceInput = z.object({ field: z.string(), value: z.string() });

export function shownSettings(outer: Place, sheet: SettingsSheet): ShownSettings {
  const place = inside(outer, "settings");
  const { handles, path } = place;
  return {
    groups: sheet.groups.map(({ title, items }) => ({
      title,
      items: items.map((item) => {
        if ("command" in item) return { ...item, command: shownCommand(place, item.command) };
        const { field, value } = item;
        const name = `${path}/field/${field.name}`;
        return {
          field,
          value,
          save: handles.offerWith(name, settingInput, (input) => item.save(input.value)),
        };
      }),
    })),
    close: handles.offer(path, () => sheet.close()),
  };
}

export function shownForm(outer: Place, form: Form): ShownForm {
  const { handles, path } = inside(outer, form.id);
  return {
    message: form.message,
    fields: form.fields,
    submit: handles.offerWith(`${path}/submit`, answersInput, ({ answers }) => {
      const entries = Object.entries(answers).map(([name, value]) => [name, value ?? undefined] as const);
      return form.submit(Object.fromEntries(entries));
    }),
    decline: handles.offer(`${path}/decline`, () => form.decline()),
    cancel: handles.offer(`${path}/cancel`, () => form.cancel()),
    addable: handles.offerWith(`${path}/add`, fieldInput, ({ field }) => form.addable?.(field) ?? []),
    preview: handles.offerWith(`${path}/preview`, choiceInput, ({ field, value }) =>
      form.preview?.(field, value),
    ),
  };
}
