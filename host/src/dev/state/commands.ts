import type { Params } from "@extgen/sdk/internal";
import * as z from "zod/mini";
import type { Command, Outcome, Section } from "../panels.js";
import type { ArgumentsForm } from "../protocol/fields.js";
import type { CommandAnswer, ShownCommand, ShownSection } from "../protocol/state.js";
import type { Run } from "../session/run.js";
import { anyObject, type Handles } from "./handles.js";
import { readSchema } from "../protocol/schema-fields.js";

/** Where a part of the page is drawn. */
export interface Place {
  readonly run: Run;
  readonly handles: Handles;
  /** Makes the names of its handles unique. */
  readonly path: string;
}

export const inside = (place: Place, step: string): Place => ({ ...place, path: `${place.path}/${step}` });

const commandInput = z.object({ args: z.optional(anyObject<unknown>()) });
const textInput = z.object({ text: z.string(), choice: z.optional(z.string()) });

function formOf({ label, tooltip, input, initial, verb = "Call" }: Command): ArgumentsForm | undefined {
  if (!input) return undefined;
  const { variants, isOpen } = readSchema(input);
  if (!isOpen && variants.every(({ fields }) => fields.length === 0)) return undefined;
  return { title: label, description: tooltip, verb, variants, initial, schema: input };
}

function answerTo({ run }: Place, outcome: Outcome): CommandAnswer {
  if (typeof outcome === "string") return { notice: outcome };
  const view = run.host.views.find((open) => open === outcome);
  if (view) run.timeline.show(view);
  return {};
}

export function shownCommand(place: Place, command: Command): ShownCommand {
  const { label, key = label, icon, image, tooltip, current, disabled } = command;
  async function perform({ args }: { args?: Params | undefined }): Promise<CommandAnswer> {
    const needs = args ? undefined : formOf(command);
    return needs ? { needs } : answerTo(place, await command.run(args ?? {}));
  }
  const run = place.handles.offerWith(`${place.path}/${key}`, commandInput, perform);
  return { label, icon, image, tooltip, current, disabled, run };
}

export const shownCommands = (place: Place, commands: readonly Command[]): ShownCommand[] =>
  commands.map((command) => shownCommand(place, command));

export function shownSection(outer: Place, { title, action, rows, input, hint }: Section): ShownSection {
  const place = inside(outer, title);
  return {
    title,
    action: action && shownCommand(inside(place, "action"), action),
    rows: shownCommands(place, rows),
    input: input && {
      ...input,
      run: place.handles.offerWith(place.path, textInput, async ({ text, choice }) =>
        answerTo(place, await input.run(text, choice)),
      ),
    },
    hint,
  };
}
