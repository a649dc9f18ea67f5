import { basename, resolve } from "node:path";
import { slots } from "@extgen/sdk/openai";
import { mentionToolOf } from "@extgen/sdk/openai-internal";
import { rawSlot, valueAt } from "@extgen/sdk/internal";
import { ChatGPTHost } from "../../chatgpt/chatgpt-host.js";
import { viewersOf } from "../../chatgpt/entrypoints.js";
import { nameOf } from "../../chatgpt/files/store.js";
import type { Host } from "../../core/host.js";
import { titleOf, uiUriOf } from "../../core/ui-resource.js";
import type { PreviewOptions } from "../options.js";
import type { Catalogue } from "../protocol/state.js";
import { shownTool } from "./tools.js";

type Extras = Pick<Catalogue, "entrypoints" | "folder" | "offers">;

const noExtras: Extras = { entrypoints: [], folder: undefined, offers: {} };

async function chatgptExtras(host: ChatGPTHost, { folder, plugin }: PreviewOptions): Promise<Extras> {
  const [{ capabilities }, entrypoints] = await Promise.all([host.connect(), host.entrypoints()]);
  const { items: tools } = await host.server.tools();
  const files = (await host.files.list()).map((path) => ({
    path,
    hasViewer: viewersOf(nameOf(path), entrypoints).length > 0,
  }));
  return {
    entrypoints: entrypoints.map(({ type, tool, title, icons }) => ({
      type,
      tool,
      title,
      icon: icons[0]?.src,
    })),
    folder: folder === undefined ? undefined : { name: basename(resolve(folder)), files },
    offers: {
      files: entrypoints.some(({ type }) => type === "file"),
      deepLinks: host.supports("deepLinks") && entrypoints.some(({ type }) => type === "global"),
      mentions: host.supports("mentions") && mentionToolOf(capabilities, tools) !== undefined,
      settings: host.supports("settings") && rawSlot(slots.settingsCapability, capabilities) !== undefined,
      onboarding: host.supports("onboarding") && rawSlot(slots.onboarding, plugin?.manifest) !== undefined,
    },
  };
}

export async function readCatalogue(host: Host, options: PreviewOptions): Promise<Catalogue> {
  const { implementation, protocolVersion } = await host.connect();
  const isChatGPT = host instanceof ChatGPTHost;
  const extras = isChatGPT ? await chatgptExtras(host, options) : noExtras;
  const tools = (await host.modelTools()).map((tool) => {
    // A malformed binding counts as well, so that launching it says what is wrong.
    const hasApp = (uiUriOf(tool) ?? valueAt(tool, ["_meta", "ui", "resourceUri"])) !== undefined;
    return shownTool(tool, titleOf(tool), hasApp);
  });
  return {
    ...extras,
    server: { name: implementation?.title ?? implementation?.name ?? "Server", protocol: protocolVersion },
    tools: tools.filter(({ hasApp }) => hasApp || isChatGPT),
  };
}
