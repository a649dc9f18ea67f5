import { valueAt } from "@extgen/sdk/internal";
import type { FamilyPreview, Panels, PreviewPage } from "../../dev/family.js";
import type { Card, Section } from "../../dev/panels.js";
import type { ChatGPTHost } from "../chatgpt-host.js";
import type { ChatGPTView } from "../chatgpt-view.js";
import { folderFiles } from "../files/folder-files.js";
import { composerOf, contextOf, messagesOf, threadsSection } from "./conversation.js";
import { FileList } from "./file-list.js";
import { formOf } from "./form.js";
import { appsSection, noOffers, readOffers, starters, threadTabs } from "./navigation.js";
import { settingsSheet } from "./settings.js";

/** Whether a result is just the contents of the view's file, as the host gives them. */
function isOpenedFile({ file }: ChatGPTView, { contents, ...rest }: Record<string, unknown>): boolean {
  const [item, ...others] = Array.isArray(contents) ? contents : [];
  const isAlone = others.length + Object.keys(rest).length === 0;
  return file !== undefined && valueAt(item, ["uri"]) === file.uri && isAlone;
}

function cardOf(host: ChatGPTHost, view: ChatGPTView): Card {
  const { origin, thread, file, deepLink, title } = view;
  const card = { title: file?.name, subtitle: deepLink, thread: thread.id };
  switch (origin) {
    case "model":
      return { ...card, rerun: () => host.launch(view.tool.name, view.arguments) };
    case "global":
      return { ...card, tab: `${title} (sidebar)` };
    case "thread":
      return { ...card, tab: false };
    case "file":
      return card;
    case "settings":
      return { ...card, over: "settings" };
    case "preview":
      return { ...card, over: "form" };
  }
}

/** An agent works in the page that the user sees. */
function pageToolsSection(host: ChatGPTHost, page: PreviewPage): Section[] {
  const tools = host.views.find((view) => view === page.front)?.documentModelContext?.tools ?? [];
  const rows = tools.map((tool) => ({
    key: tool.name,
    label: typeof tool.title === "string" ? tool.title : tool.name,
    tooltip: tool.description,
    icon: "play" as const,
    input: tool.inputSchema,
    async run(args: Record<string, unknown>) {
      const result = await tool.execute(args, { signal: new AbortController().signal });
      return `${tool.name} returned ${JSON.stringify(result)}`;
    },
  }));
  return rows.length > 0 ? [{ title: "Page tools", isBelowTools: true, rows }] : [];
}

function panels(host: ChatGPTHost, page: PreviewPage): Panels<ChatGPTView> {
  const files = new FileList(host, page);
  let offers = noOffers;
  let showsSettings = false;

  // An App that a button opened may have changed the settings.
  const settingsApps = new Set<string>();
  host.subscribe((event) => {
    if (event.type !== "change" || event.view === undefined) return;
    const view = host.views.find(({ id }) => id === event.view);
    if (view?.origin === "settings") settingsApps.add(view.id);
    // The host records a failure.
    else if (settingsApps.delete(event.view)) host.settings?.reload().catch(() => {});
  });

  async function openSettings(): Promise<void> {
    await host.openSettings();
    showsSettings = true;
  }

  function pluginSection(): Section[] {
    const onboard = () => host.onboard().then(() => {});
    const rows = [
      ...(offers.settings ? [{ icon: "settings", label: "Settings", run: openSettings } as const] : []),
      ...(offers.onboarding ? [{ icon: "play", label: "Run onboarding", run: onboard } as const] : []),
    ];
    return rows.length > 0 ? [{ title: "Plugin", isBelowTools: true, rows }] : [];
  }

  return {
    layout: host.platform === "ios" || host.platform === "android" ? "phone" : "chat",
    async load() {
      offers = await readOffers(host, page.options);
      await files.load(offers.entrypoints);
    },
    sidebar: () => [
      ...appsSection(host, offers, page.options),
      threadsSection(host),
      ...files.section(),
      ...pageToolsSection(host, page),
      ...pluginSection(),
    ],
    starters: () => [...files.starters(), ...starters(host, offers)],
    tabs: () => threadTabs(host, offers, page),
    card: (view) => cardOf(host, view),
    thread: () => host.thread.id,
    messages: () => messagesOf(host.thread),
    context: () => contextOf(host.thread),
    composer: () => composerOf(host, offers.mentions),
    settings: () =>
      showsSettings && host.settings
        ? settingsSheet(host.settings, () => (showsSettings = false))
        : undefined,
    form: () => host.forms[0] && formOf(host, host.forms[0], page.options.folder),
    callTool: (name, args) => host.callTool(name, args),
    close: () => files.close(),
  };
}

export const preview: FamilyPreview<ChatGPTHost> = {
  hostOptions: ({ folder, readOnly }) =>
    folder === undefined ? {} : { files: folderFiles(folder, { readOnly }) },
  frame: (view) => ({
    pageTools: view.documentModelContext,
    isUserData: (result) => isOpenedFile(view, result),
    fixFor: ({ code }) =>
      code === "file-not-found" ? "The file must exist, and be inside --folder." : undefined,
  }),
  panels,
};
