import * as z from "zod/mini";
import type { View } from "../../core/view.js";
import type { Card, Command } from "../panels.js";
import type { ShownView } from "../protocol/state.js";
import type { MountedApp } from "../session/mounted-app.js";
import { inside, type Place, shownCommand, shownCommands } from "./commands.js";

const size = z.object({ width: z.number(), height: z.number() });

const modeLooks = {
  inline: { label: "Show inline", icon: "collapse" },
  pip: { label: "Show picture in picture", icon: "corner" },
  fullscreen: { label: "Show fullscreen", icon: "expand" },
} as const;

function modeButtons(view: View, card: Card): Command[] {
  const declared = view.appCapabilities?.availableDisplayModes;
  const modes = card.over ? [] : (view.context.availableDisplayModes ?? []);
  return modes
    .filter((mode) => mode !== view.displayMode && (declared?.includes(mode) ?? true))
    .map((mode) => ({ ...modeLooks[mode], run: () => view.setDisplayMode(mode).then(() => view) }));
}

export function shownView(outer: Place, app: MountedApp, card: Card, isShown: boolean): ShownView {
  const { view, frame, findings, oldResultTime } = app;
  const place = inside(outer, view.id);
  const { run, handles, path } = place;
  const { title = view.title, subtitle = view.tool.name, badge, rerun } = card;
  const command = (given: Command) => shownCommand(place, given);
  const isHealthy = findings.length === 0 && view.state === "open";
  return {
    kind: "view",
    id: view.id,
    isShown,
    title,
    subtitle,
    frame: frame.shown,
    generation: app.generation,
    height: view.height,
    border: app.resource.prefersBorder ?? true,
    displayMode: view.displayMode,
    over: card.over,
    badge: badge?.tone === "good" && !isHealthy ? undefined : badge,
    buttons: shownCommands(place, [...(card.buttons ?? []), ...modeButtons(view, card)]),
    reload: command({
      label: "Reload App",
      icon: "reload",
      tooltip: "Reload App: read its document from the server again",
      run: () => run.reload(app, card),
    }),
    close: command({ key: "close", label: `Close ${title}`, icon: "close", run: () => view.close() }),
    resize: card.onResize && handles.offerWith(`${path}/resize`, size, (given) => card.onResize?.(given)),
    lastLink: view.openedLinks.at(-1),
    findings: findings.map(({ severity, message, fix, location, referenceAllows = false }) => ({
      severity,
      message: run.maskKeys(message),
      fix,
      location,
      referenceAllows,
    })),
    dismissFindings: handles.offer(`${path}/dismiss`, () => app.dismissFindings()),
    oldResult:
      oldResultTime === undefined
        ? undefined
        : {
            time: oldResultTime,
            rerun: rerun && command({ label: "Call again", run: () => run.replace(view, rerun) }),
          },
  };
}
