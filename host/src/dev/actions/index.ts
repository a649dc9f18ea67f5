import { HostError } from "@extgen/sdk/internal";
import * as z from "zod/mini";
import type { Workbench } from "../session/workbench.js";
import type { Action } from "./action.js";
import { chatgptActions } from "./chatgpt.js";
import { formActions } from "./forms.js";
import { generalActions } from "./general.js";
import { openworkActions } from "./openwork.js";

const actions = { ...generalActions, ...chatgptActions, ...formActions, ...openworkActions };
const byName = new Map<string, Action<unknown, unknown>>(Object.entries(actions));

export type ActionName = keyof typeof actions;
export type InputOf<Name extends ActionName> = Parameters<(typeof actions)[Name]["run"]>[1];
export type OutputOf<Name extends ActionName> = Awaited<ReturnType<(typeof actions)[Name]["run"]>>;

export async function perform(workbench: Workbench, name: string, input: unknown): Promise<unknown> {
  const action = byName.get(name);
  if (!action) throw new HostError("unsupported", `The preview has no action ${JSON.stringify(name)}.`);
  const parsed = action.input.safeParse(input);
  if (!parsed.success) throw new HostError("invalid-params", z.prettifyError(parsed.error));
  return action.run(workbench, parsed.data);
}
