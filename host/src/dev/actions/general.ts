import * as z from "zod/mini";
import { profiles } from "../../core/create-host.js";
import type { View } from "../../core/view.js";
import { action, fields, text, withId } from "./action.js";

/** What every host has. */
export const generalActions = {
  restart: action({ profile: z.enum(profiles) }, (bench, { profile }) => bench.restart(profile)),
  setTheme: action({ theme: z.enum(["light", "dark"]) }, (bench, { theme }) => bench.setTheme(theme)),
  clearLog: action({}, ({ journal }) => journal.clear()),
  readCatalogue: action({}, ({ run }) => run.readCatalogue()),
  launch: action(
    { tool: text, args: fields() },
    async ({ run }, { tool, args }) => (await run.host.launch(tool, args)).id,
  ),
  closeView: action({ view: text }, ({ run }, { view }) => withId<View>(run.host.views, view).close()),
};
