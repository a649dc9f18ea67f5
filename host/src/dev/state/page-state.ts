import { valueAt } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { titleOf, uiUriOf } from "../../core/ui-resource.js";
import type { Command, Section } from "../panels.js";
import type { PageState, TimelineItem } from "../protocol/state.js";
import type { Run } from "../session/run.js";
import { shownView } from "./cards.js";
import { inside, type Place, shownCommands, shownSection } from "./commands.js";
import { shownCall, shownComposer, shownContext, shownMessage } from "./conversation.js";
import { shownForm, shownSettings } from "./sheets.js";

const [maxToolStarters, maxMessages] = [3, 100];
const usualAdvice = "There is no model here: you call the tools, and see what it would get.";

/** A malformed binding counts as well, so that launching it says what is wrong. */
const hasApp = (tool: Tool): boolean =>
  (uiUriOf(tool) ?? valueAt(tool, ["_meta", "ui", "resourceUri"])) !== undefined;

/** The user stands in for the model. */
const toolCommand = (run: Run, tool: Tool): Command => ({
  key: tool.name,
  label: titleOf(tool),
  tooltip: tool.description,
  icon: hasApp(tool) ? "app" : "play",
  input: tool.inputSchema,
  run: (args) =>
    hasApp(tool)
      ? run.launch(tool.name, args)
      : run.showResult(tool.name, async () => run.panels.callTool?.(tool.name, args)),
});

function sidebarOf(run: Run): Section[] {
  const { panels } = run;
  const tools = run.connection.tools.filter((tool) => hasApp(tool) || panels.callTool !== undefined);
  const own = panels.sidebar?.() ?? [];
  return [
    ...own.filter(({ isBelowTools }) => !isBelowTools),
    {
      title: "Call as the model",
      rows: tools.map((tool) => toolCommand(run, tool)),
      hint: tools.length === 0 ? "No tool to call on this host." : undefined,
    },
    ...own.filter(({ isBelowTools }) => isBelowTools),
  ];
}

const startersOf = (run: Run): Command[] => [
  ...(run.panels.starters?.() ?? []),
  ...run.connection.tools
    .filter(hasApp)
    .slice(0, maxToolStarters)
    .map((tool): Command => ({ ...toolCommand(run, tool), label: `Call ${titleOf(tool)}`, icon: "play" })),
];

function stageOf(place: Place): Pick<PageState, "tabs" | "timeline"> {
  const { panels, timeline, apps } = place.run;
  const thread = panels.thread?.();
  for (const { view } of apps) timeline.place(view);
  const cards = apps.map((app) => ({ app, view: app.view, card: panels.card?.(app.view) ?? {} }));
  const here = cards.filter(({ card }) => card.thread === thread && !card.over);
  const fullscreen = here.filter(({ view }) => view.displayMode === "fullscreen");
  const front = timeline.frontAmong(fullscreen.map(({ view }) => view));

  const items: TimelineItem[] = [
    ...cards.map((each) => {
      const { displayMode } = each.view;
      const isOnTop = displayMode === "pip" || (front ? each.view === front : displayMode === "inline");
      return shownView(place, each.app, each.card, here.includes(each) && isOnTop);
    }),
    ...(panels.messages?.() ?? []).slice(-maxMessages).map((message) => shownMessage(place, message, !front)),
    ...timeline.calls.filter((call) => call.thread === thread).map((call) => shownCall(place, call, !front)),
  ];
  const tabs: Command[] = [
    { label: "Chat", icon: "chat", current: !front, run: () => timeline.show(undefined) },
    ...(panels.tabs?.() ?? []),
    ...fullscreen.flatMap(({ view, card: { title = view.title, tab = title } }): Command[] =>
      tab === false
        ? []
        : [{ key: view.id, label: tab, icon: "app", current: view === front, run: () => view }],
    ),
  ];
  return { timeline: timeline.inOrder(items), tabs: shownCommands(inside(place, "tabs"), tabs) };
}

/** The parts of the page that belong to one host. */
export function hostState(place: Place) {
  const { run } = place;
  const { panels } = run;
  // First, since it settles which view is in front, and the panels may ask.
  const stage = stageOf(place);
  const [context, composer] = [panels.context?.(), panels.composer?.()];
  const [settings, form] = [panels.settings?.(), panels.form?.()];
  return {
    ...stage,
    profile: run.profile,
    server: run.connection.server,
    failure: run.connection.failure,
    layout: panels.layout ?? "chat",
    welcome: {
      advice: panels.advice ?? usualAdvice,
      starters: shownCommands(inside(place, "starters"), startersOf(run)),
    },
    sidebar: sidebarOf(run).map((section) => shownSection(inside(place, "sidebar"), section)),
    context: context ? shownContext(place, context) : null,
    composer: composer ? shownComposer(place, composer) : null,
    settings: settings ? shownSettings(place, settings) : null,
    form: form ? shownForm(place, form) : null,
  } satisfies Partial<PageState>;
}
