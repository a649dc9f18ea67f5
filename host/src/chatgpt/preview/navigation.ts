import { rawSlot } from "@extgen/sdk/internal";
import { buildDeepLink, slots } from "@extgen/sdk/openai";
import { mentionToolOf } from "@extgen/sdk/openai-internal";
import type { PreviewPage } from "../../dev/family.js";
import type { Command, Input, Section } from "../../dev/panels.js";
import type { ChatGPTHost } from "../chatgpt-host.js";
import type { ListedEntrypoint } from "../entrypoints.js";
import type { EntrypointType } from "../navigation.js";
import type { ChatGPTOptions } from "../chatgpt-host.js";

type Options = Pick<ChatGPTOptions, "plugin">;

/** What the server has, of all that this platform can show. */
export interface Offers {
  readonly entrypoints: readonly ListedEntrypoint[];
  readonly mentions: boolean;
  readonly settings: boolean;
  readonly onboarding: boolean;
}

export const noOffers: Offers = { entrypoints: [], mentions: false, settings: false, onboarding: false };

export const maxStarters = 3;

/** Where the user finds each type of entrypoint. */
export const placeOf: Record<ListedEntrypoint["type"], "sidebar" | "tabs" | "files"> = {
  global: "sidebar",
  thread: "tabs",
  file: "files",
};

export async function readOffers(host: ChatGPTHost, { plugin }: Options): Promise<Offers> {
  const [{ capabilities }, entrypoints] = await Promise.all([host.connect(), host.entrypoints()]);
  const { items: tools } = await host.server.tools();
  return {
    entrypoints,
    mentions: host.supports("mentions") && mentionToolOf(capabilities, tools) !== undefined,
    settings: host.supports("settings") && rawSlot(slots.settingsCapability, capabilities) !== undefined,
    onboarding: host.supports("onboarding") && rawSlot(slots.onboarding, plugin?.manifest) !== undefined,
  };
}

const openers = (host: ChatGPTHost, offers: Offers, wanted: EntrypointType): (Command & { key: string })[] =>
  offers.entrypoints
    .filter(({ type }) => type === wanted)
    .map(({ tool, title, icons }) => ({
      key: tool,
      label: title,
      icon: "app",
      image: icons[0]?.src,
      run: () => host.openEntrypoint(tool, wanted),
    }));

/** A path alone stands for a link to that page of `toolName`. */
function linkTo(link: string, toolName: string, { plugin }: Options): string {
  if (!link.startsWith("/")) return link;
  const { id = "preview", marketplace } = plugin ?? {};
  const target = { pluginId: id, marketplace, toolName, path: link };
  return buildDeepLink(target, marketplace === undefined ? "web" : "desktop");
}

export function appsSection(host: ChatGPTHost, offers: Offers, options: Options): Section[] {
  const rows = openers(host, offers, "global");
  const deepLink: Input = {
    label: "Deep link",
    placeholder: "Deep link or /path",
    verb: "Follow the link",
    select: {
      label: "App that a path leads to",
      options: rows.map(({ key, label }) => ({ value: key, title: label })),
    },
    run: (link, tool = "") => host.openLink(linkTo(link.trim(), tool, options)),
  };
  const input = host.supports("deepLinks") ? deepLink : undefined;
  return rows.length > 0 ? [{ title: "Apps", rows, input }] : [];
}

export const starters = (host: ChatGPTHost, offers: Offers): Command[] =>
  openers(host, offers, "global")
    .slice(0, maxStarters)
    .map((command) => ({ ...command, label: `Open ${command.label}` }));

/** Each thread entrypoint has a tab, whether it is open or not. */
export function threadTabs(host: ChatGPTHost, offers: Offers, page: PreviewPage): Command[] {
  const front = host.views.find((view) => view === page.front && view.origin === "thread");
  return openers(host, offers, "thread").map((tab) => ({ ...tab, current: tab.key === front?.tool.name }));
}
