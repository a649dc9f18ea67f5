import { type Platform, platforms } from "@extgen/sdk/openai";
import type { FamilyCheck } from "../check/family.js";
import type { Family, ProfileEntry } from "../core/family.js";
import { importInNode } from "../core/import-in-node.js";
import { ChatGPTHost, type ChatGPTOptions } from "./chatgpt-host.js";
import type { FamilyPreview } from "../dev/family.js";
import { profileOf } from "./platform.js";

type Entry = ProfileEntry<ChatGPTOptions, ChatGPTHost>;
type Profiles = Record<`chatgpt-${Platform}`, Entry>;

const entryOf = (platform: Platform): Entry => ({
  ...profileOf(platform),
  ownOptions: { files: true, maxWriteBytes: true, registered: true, plugin: true, onForm: true },
  create: (options) => new ChatGPTHost(platform, options),
});

/** One profile for each column of the spec's support table. */
export const chatgpt: Family<Profiles> = {
  name: "chatgpt",
  title: "ChatGPT",
  check: () => importInNode<{ check: FamilyCheck }>("../chatgpt/check/index.js").then(({ check }) => check),
  preview: () =>
    importInNode<{ preview: FamilyPreview }>("../chatgpt/preview/index.js").then(({ preview }) => preview),
  profiles: Object.fromEntries(platforms.map(entryOf).map((entry) => [entry.name, entry])) as Profiles,
};
