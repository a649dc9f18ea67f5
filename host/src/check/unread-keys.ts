import { type Finding, isRecord, type Slot, valueAt } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { McpUiResourceCspSchema } from "@modelcontextprotocol/ext-apps/app-bridge";
import { toolSubject } from "./findings.js";
import { appOf, type Survey } from "./survey.js";

// Wire objects are open, so a misspelt or misplaced key is valid, and its feature is just missing.

type Path = readonly string[];

export const pathsIn = (holder: Path, keys: readonly string[]): Path[] => keys.map((key) => [...holder, key]);

const ui = ["_meta", "ui"];
const csp = [...ui, "csp"];

/** What every host reads on a tool and on an App's content item. */
const read = {
  tool: pathsIn(ui, ["resourceUri", "visibility"]),
  item: pathsIn(csp, Object.keys(McpUiResourceCspSchema.shape)),
};

const shown = (path: Path): string => path.join(".");
const has = (holder: unknown, path: Path): boolean => valueAt(holder, path) !== undefined;

/** A key without its case, separators and plural. */
const stemOf = (key: string): string => key.toLowerCase().replace(/[^a-z\d]|s$/g, "");

const unread = (subject: string, message: string, fix: string): Finding => ({
  rule: "unknown-variant",
  severity: "warning",
  subject,
  message,
  fix,
});

/** The keys that resemble the first step of a path that `holder` lacks. */
export function misspelt(subject: string, holder: unknown, paths: readonly Path[]): Finding[] {
  return paths.flatMap((path) => {
    const depth = path.findIndex((_, index) => !has(holder, path.slice(0, index + 1)));
    const [wanted, parent] = [path[depth], valueAt(holder, path.slice(0, depth))];
    if (wanted === undefined || !isRecord(parent)) return [];
    const found = Object.keys(parent).find((key) => key !== wanted && stemOf(key) === stemOf(wanted));
    if (found === undefined) return [];
    const message = `${shown([...path.slice(0, depth), found])} is not read by the host.`;
    return [unread(subject, message, `Spell the key ${JSON.stringify(wanted)}.`)];
  });
}

export function unreadCapabilities(capabilities: unknown, slots: readonly Slot[]): Finding[] {
  const places = slots
    .filter(({ carrier }) => carrier === "server-capabilities")
    .map(({ path, legacyPath }) => (legacyPath ? [path, legacyPath] : [path]))
    .filter((paths) => !paths.some((path) => has(capabilities, path)));
  return misspelt("capabilities", capabilities, places.flat());
}

interface Words {
  from: string;
  to: string;
}

/** `paths` that stand on `wrong`, and not on `right`, where the host reads them. */
export const misplaced = (
  subject: string,
  wrong: unknown,
  right: unknown,
  paths: readonly Path[],
  words: Words,
) =>
  paths
    .filter((path) => right !== undefined && has(wrong, path) && !has(right, path))
    .map((path) =>
      unread(subject, `${shown(path)} is not read on ${words.from}.`, `Move it to ${words.to}.`),
    );

export const places = {
  tool: "the tool in tools/list",
  item: "the item that resources/read returns",
  entry: "the entry in resources/list",
};

/** The MCP Apps keys of a tool and its App that no host will find. */
export function unreadAppKeys(tool: Tool, survey: Survey): Finding[] {
  const { subject, item } = appOf(tool, survey);
  const isBare = has(item, ["_meta", "csp"]) && !has(item, csp);
  return [
    ...misspelt(toolSubject(tool.name), tool, read.tool),
    ...misspelt(subject, item, read.item),
    ...misplaced(toolSubject(tool.name), tool, item, [csp], { from: places.tool, to: places.item }),
    ...(isBare ? [unread(subject, "_meta.csp is not read by the host.", `Move it to ${shown(csp)}.`)] : []),
  ];
}
