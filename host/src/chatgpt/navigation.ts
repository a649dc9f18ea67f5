import { HostError } from "@extgen/sdk/internal";
import { type DeepLink, parseDeepLink, type RuleName } from "@extgen/sdk/openai";
import { entrypointKinds, type OpenableEntrypoint } from "@extgen/sdk/openai-internal";
import type { ChatGPTView } from "./chatgpt-view.js";
import type { Thread } from "./conversation/thread.js";
import { listEntrypoints, viewersOf } from "./entrypoints.js";
import { nameOf } from "./files/store.js";
import type { Launcher } from "./launcher.js";
import type { Plugin } from "./options.js";
import { assertExtension, platformTitle } from "./platform.js";
import type { Session } from "./session.js";

/** The entrypoints that open with no file. */
export type EntrypointType = Exclude<OpenableEntrypoint["type"], "file">;

/** With no type, the tool's first. */
async function requireEntrypoint(session: Session, tool: string, type?: EntrypointType) {
  if (type) assertExtension(session.platform, entrypointKinds[type].extension);
  const offered = (await listEntrypoints(session))
    .filter((entry) => entry.type !== "file")
    .filter((entry) => !type || entry.type === type);
  const found = offered.find((entry) => entry.tool === tool);
  if (found) return found;
  const names = [...new Set(offered.map((entry) => JSON.stringify(entry.tool)))].slice(0, 20);
  throw new HostError(
    "no-entrypoint",
    `${JSON.stringify(tool)} has no ${type ?? "global or thread"} entrypoint on ${platformTitle(session.platform)}. ` +
      `Tools that have one: ${names.join(", ") || "none"}.`,
  );
}

export async function openEntrypoint(launcher: Launcher, tool: string, type?: EntrypointType) {
  const { session } = launcher;
  const thread = session.threads.active;
  const entry = await requireEntrypoint(session, tool, type);
  const openers: Record<EntrypointType, () => Promise<ChatGPTView>> = {
    global: () => launcher.openGlobal(tool),
    thread: () => launcher.openTab(tool, thread),
  };
  return openers[entry.type]();
}

function assertOwnLink({ pluginId, marketplace }: DeepLink, plugin: Plugin = {}): void {
  if (plugin.id === undefined) return;
  if (pluginId !== plugin.id) {
    throw new HostError("plugin-not-found", `No plugin ${JSON.stringify(pluginId)} is installed.`);
  }
  if (marketplace === plugin.marketplace) return;
  if (plugin.marketplace !== undefined) {
    throw new HostError("plugin-not-found", `The link must name ${JSON.stringify(plugin.marketplace)}.`);
  }
  throw new HostError("plugin-not-found", "A link to a plugin published to ChatGPT names no marketplace.", {
    rule: "deep-link-marketplace" satisfies RuleName,
  });
}

/** A web link works wherever deep links do, and an app's scheme only in that app. */
export async function openLink(launcher: Launcher, text: string): Promise<ChatGPTView> {
  const { session } = launcher;
  const { platform, options } = session;
  assertExtension(platform, "deepLinks");
  const link = parseDeepLink(text);
  if (link.platform !== "web" && link.platform !== platform) {
    const message = `That link is for ${platformTitle(link.platform)}, and this is ${platformTitle(platform)}.`;
    throw new HostError("wrong-platform", message);
  }
  assertOwnLink(link, options.plugin);
  await requireEntrypoint(session, link.toolName, "global");
  return launcher.openGlobal(link.toolName, { url: link.path });
}

/** Undefined when no entrypoint takes the file, which leaves it to the built-in viewer. */
export async function openInViewer(
  launcher: Launcher,
  thread: Thread,
  path: string,
  tool?: string,
): Promise<ChatGPTView | undefined> {
  const viewers = viewersOf(nameOf(path), await listEntrypoints(launcher.session));
  const viewer = viewers.find((entry) => tool === undefined || entry.tool === tool);
  return viewer && launcher.openFile(viewer.tool, thread, path);
}
