import { ExtensionError, type Params } from "@extgen/sdk/internal";
import type { FamilyPreview, Panels, PreviewPage } from "../../dev/family.js";
import type { Card, Section } from "../../dev/panels.js";
import { plainForm } from "../../dev/parts.js";
import type { Size } from "../../dev/protocol/state.js";
import { StandardHost } from "../standard-host.js";
import type { StandardView } from "../standard-view.js";
import { AppTools } from "./app-tools.js";
import { contextOf, downloadsSection, messagesOf } from "./conversation.js";
import { specSections } from "./specs.js";
import { streamInput } from "./streaming.js";

const badges = {
  streaming: { label: "writing the input" },
  running: { label: "running" },
  cancelled: { label: "cancelled" },
  done: undefined,
};

/** Tells the App how much room its frame really has. Inline, it still chooses its own height. */
async function fitContainer(view: StandardView, { width, height }: Size): Promise<void> {
  const known = view.context.containerDimensions ?? {};
  const containerDimensions = "height" in known ? { width, height } : { ...known, width };
  if (JSON.stringify(containerDimensions) !== JSON.stringify(known))
    await view.updateContext({ containerDimensions });
}

/** The panels of the standard host. A family that builds on that host can add its own to them. */
export function standardPanels(host: StandardHost, page: PreviewPage): Panels<StandardView> {
  const appTools = new AppTools(host, page);
  let isStreaming = false;

  /** The App is there while its tool runs, so the call is not awaited. */
  async function launch(name: string, args: Params): Promise<StandardView> {
    const view = await host.mount(name);
    void (isStreaming ? streamInput(view, args) : Promise.resolve())
      .then(() => (view.status === "streaming" ? view.run(args) : undefined))
      .catch((error: unknown) => {
        // The host has recorded its own errors, and the page shows them beside the App.
        if (!(error instanceof ExtensionError)) void page.showResult(name, () => Promise.reject(error));
      });
    return view;
  }

  function cardOf(view: StandardView): Card {
    const isPending = view.status === "streaming" || view.status === "running";
    const cancel = { label: "Cancel", tooltip: "Stop the call, and tell the App", run: () => view.cancel() };
    return {
      badge: badges[view.status],
      buttons: isPending ? [cancel] : [],
      onResize: (size) => fitContainer(view, size),
      rerun: () => launch(view.tool.name, view.arguments),
    };
  }

  const modelSection = (): Section => ({
    title: "Model",
    isBelowTools: true,
    rows: [
      {
        icon: "chat",
        label: "Stream the input",
        tooltip: "Write a tool's arguments bit by bit, as a model does",
        current: isStreaming,
        run: () => void (isStreaming = !isStreaming),
      },
    ],
  });

  return {
    sidebar: () => [
      modelSection(),
      ...appTools.section(),
      ...specSections(host, page),
      ...downloadsSection(host, page),
    ],
    card: cardOf,
    messages: () => messagesOf(host),
    context: () => contextOf(host),
    form: () => host.forms[0] && plainForm(host.forms[0]),
    callTool: (name, args) => host.callTool(name, args),
    launch,
  };
}

/** Also that of a registered family that brings none, whose host may be of any class. */
export const preview: FamilyPreview = {
  panels: (host, page) => (host instanceof StandardHost ? standardPanels(host, page) : {}),
};
