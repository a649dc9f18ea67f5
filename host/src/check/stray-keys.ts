import { type Finding, isRecord, type TypeSchema, valueAt } from "@extgen/sdk/internal";
import {
  DisplayModesSchema,
  OnboardingManifestSchema,
  type RuleName,
  slots,
  ToolUiSchema,
} from "@extgen/sdk/openai";
import type { Tool } from "@modelcontextprotocol/client";
import { McpUiResourceCspSchema } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ServerInfo } from "../core/server-link.js";
import { toolSubject } from "./findings.js";
import { appOf, type Survey } from "./survey.js";

// Wire objects are open, so a misspelt or misplaced key is valid, and its feature is just missing.

type Path = readonly string[];

const pathsIn = (holder: Path, keys: readonly string[]): Path[] => keys.map((key) => [...holder, key]);

function fieldsOf(schema: TypeSchema<unknown>): string[] {
  const { properties } = schema["~standard"].jsonSchema.input({ target: "draft-2020-12" });
  return isRecord(properties) ? Object.keys(properties) : [];
}

const ui = ["_meta", "ui"];
const csp = [...ui, "csp"];

/** What hosts read on a tool and on an App's content item, by vendor. */
const readBy = {
  all: {
    tool: pathsIn(ui, ["resourceUri", "visibility"]),
    item: pathsIn(csp, Object.keys(McpUiResourceCspSchema.shape)),
  },
  chatgpt: {
    tool: pathsIn(slots.toolUi.path, fieldsOf(ToolUiSchema)),
    item: pathsIn(slots.displayModes.path, fieldsOf(DisplayModesSchema)),
  },
};

const shown = (path: Path): string => path.join(".");
const has = (holder: unknown, path: Path): boolean => valueAt(holder, path) !== undefined;

/** A key without its case, separators and plural. */
const stemOf = (key: string): string => key.toLowerCase().replace(/[^a-z\d]|s$/g, "");

const unread = (subject: string, message: string, fix: string): Finding => ({
  rule: "unknown-variant" satisfies RuleName,
  severity: "warning",
  subject,
  message,
  fix,
});

/** The keys that resemble the first step of a path that `holder` lacks. */
function misspelt(subject: string, holder: unknown, paths: readonly Path[]): Finding[] {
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

export function strayCapabilities({ capabilities }: ServerInfo): Finding[] {
  const places = Object.values(slots)
    .filter(({ carrier }) => carrier === "server-capabilities")
    .map(({ path, legacyPath }) => (legacyPath ? [path, legacyPath] : [path]))
    .filter((paths) => !paths.some((path) => has(capabilities, path)));
  return misspelt("capabilities", capabilities, places.flat());
}

export const strayManifestKeys = (manifest: unknown): Finding[] =>
  misspelt("plugin manifest", manifest, pathsIn(slots.onboarding.path, fieldsOf(OnboardingManifestSchema)));

interface Words {
  from: string;
  to: string;
}

/** `paths` that stand on `wrong`, and not on `right`, where the host reads them. */
const misplaced = (subject: string, wrong: unknown, right: unknown, paths: readonly Path[], words: Words) =>
  paths
    .filter((path) => right !== undefined && has(wrong, path) && !has(right, path))
    .map((path) =>
      unread(subject, `${shown(path)} is not read on ${words.from}.`, `Move it to ${words.to}.`),
    );

const places = {
  tool: "the tool in tools/list",
  item: "the item that resources/read returns",
  entry: "the entry in resources/list",
};

/** The MCP Apps keys of a tool and its App that no host will find. */
export function strayAppKeys(tool: Tool, survey: Survey): Finding[] {
  const { subject, item } = appOf(tool, survey);
  const isBare = has(item, ["_meta", "csp"]) && !has(item, csp);
  return [
    ...misspelt(toolSubject(tool.name), tool, readBy.all.tool),
    ...misspelt(subject, item, readBy.all.item),
    ...misplaced(toolSubject(tool.name), tool, item, [csp], { from: places.tool, to: places.item }),
    ...(isBare ? [unread(subject, "_meta.csp is not read by the host.", `Move it to ${shown(csp)}.`)] : []),
  ];
}

/** The same for ChatGPT's own keys. */
export function strayChatGPTKeys(tool: Tool, survey: Survey): Finding[] {
  const { subject, item, entry } = appOf(tool, survey);
  const read = readBy.chatgpt;
  return [
    ...misspelt(toolSubject(tool.name), tool, read.tool),
    ...misspelt(subject, item, read.item),
    ...misplaced(toolSubject(tool.name), tool, item, read.item, { from: places.tool, to: places.item }),
    ...misplaced(subject, entry, item, read.item, { from: places.entry, to: places.item }),
    ...misplaced(subject, item, tool, read.tool, { from: places.item, to: places.tool }),
  ];
}
