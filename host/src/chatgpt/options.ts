import { HostError } from "@extgen/sdk/internal";
import type { Icon, PluginManifest } from "@extgen/sdk/openai";
import type { HostOptions } from "../core/profile.js";
import { type FileStore, isFileStore } from "./files/store.js";

/** The plugin that ships the server. */
export interface Plugin {
  /** With an id, a deep link must name this plugin and its marketplace. Without one, any link does. */
  id?: string;
  /** The custom marketplace that it comes from. Leave it out for a plugin published to ChatGPT. */
  marketplace?: string;
  /** Stands for a registered server's entrypoints that have no icons. */
  logo?: Icon;
  manifest?: PluginManifest;
  /** The plugin's own folder, from which the onboarding skill is read. */
  files?: FileStore;
}

export interface SessionOptions extends HostOptions {
  /** The user's files: `memoryFiles`, `folderFiles` or a store of your own. Defaults to none, in memory. */
  files?: FileStore;
  /** A larger write ends as `too-large`. Defaults to 10 MiB. */
  maxWriteBytes?: number;
  /** Whether the server is registered with OpenAI. Defaults to false: a direct connection. */
  registered?: boolean;
  plugin?: Plugin;
}

export const defaultMaxWriteBytes = 10 * 1024 * 1024;

export function assertChatGPTOptions({ files, plugin, maxWriteBytes = 0 }: SessionOptions): void {
  if (!Number.isSafeInteger(maxWriteBytes) || maxWriteBytes < 0) {
    throw new HostError("invalid-options", `\`maxWriteBytes\` must be a whole number, not ${maxWriteBytes}.`);
  }
  if ([files, plugin?.files].some((store) => store !== undefined && !isFileStore(store))) {
    throw new HostError("invalid-options", "`files` must be a store: use `memoryFiles` or `folderFiles`.");
  }
}
