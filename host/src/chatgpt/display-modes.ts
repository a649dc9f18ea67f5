import { type ChatGPTUIDisplayMode, type DisplayModes, type Platform, slots } from "@extgen/sdk/openai";
import { hasExtension } from "@extgen/sdk/openai-internal";
import { isRecord, rawSlot } from "@extgen/sdk/internal";
import type { UiResource } from "../core/ui-resource.js";
import type { Origin } from "./instance.js";

type Mode = ChatGPTUIDisplayMode;

/** The modes that this host shows. One that the spec gains fails the build here. */
const allModes = Object.values({ inline: "inline", fullscreen: "fullscreen" } as const satisfies Record<
  Mode,
  Mode
>);

export interface Display {
  readonly displayMode: Mode;
  readonly availableDisplayModes: Mode[];
}

const only = (mode: Mode): Display => ({ displayMode: mode, availableDisplayModes: [mode] });

/** Modes that ChatGPT lacks are skipped, and the rest still counts. */
function declaredDisplay(declared: { [Key in keyof DisplayModes]?: unknown }): Display {
  const { availableDisplayModes: listed, preferredDisplayMode } = declared;
  const available = allModes.filter((mode) => !Array.isArray(listed) || listed.includes(mode));
  if (available.length === 0) return only("inline");
  const preferred = available.find((mode) => mode === preferredDisplayMode);
  const displayMode = preferred ?? (available.includes("fullscreen") ? "fullscreen" : "inline");
  return { displayMode, availableDisplayModes: available };
}

/** How an App opens, decided before it has started. */
export function displayOf(platform: Platform, origin: Origin, { item }: UiResource): Display {
  switch (origin) {
    case "global":
    case "thread":
    case "file":
      return only("fullscreen");
    case "settings":
    case "preview":
      return only("inline");
    case "model": {
      const declared = hasExtension(platform, "displayModes") && rawSlot(slots.displayModes, item);
      if (isRecord(declared)) return declaredDisplay(declared);
      return { displayMode: "inline", availableDisplayModes: [...allModes] };
    }
  }
}
