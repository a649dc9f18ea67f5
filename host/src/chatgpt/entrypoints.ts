import { type Icon, lintTool } from "@extgen/sdk/openai";
import {
  entrypointKinds,
  entrypointsOf,
  hasExtension,
  type OpenableEntrypoint,
} from "@extgen/sdk/openai-internal";
import type { Implementation, Tool } from "@modelcontextprotocol/client";
import { titleOf, uiUriOf } from "../core/ui-resource.js";
import type { SessionOptions } from "./options.js";
import type { Session } from "./session.js";

interface Icons {
  /** `fallback` has no icons: the host draws its own. */
  readonly iconSource: "tool" | "server" | "logo" | "fallback";
  readonly icons: readonly Icon[];
}

/** An entrypoint as the user is offered it. */
export type ListedEntrypoint = OpenableEntrypoint & Icons & { readonly tool: string; readonly title: string };

function iconsOf(tool: Tool, server: Implementation | undefined, options: SessionOptions): Icons {
  const logo = options.plugin?.logo;
  if (tool.icons?.length) return { iconSource: "tool", icons: tool.icons };
  if (options.registered && logo) return { iconSource: "logo", icons: [logo] };
  if (!options.registered && server?.icons?.length) return { iconSource: "server", icons: server.icons };
  return { iconSource: "fallback", icons: [] };
}

/** Of several of one type on a tool, the first counts. Several for files add up. */
function distinct(entrypoints: readonly OpenableEntrypoint[]): OpenableEntrypoint[] {
  const extensions = entrypoints.flatMap((entry) => (entry.type === "file" ? entry.extensions : []));
  const byType = new Map<OpenableEntrypoint["type"], OpenableEntrypoint>();
  for (const entry of entrypoints) {
    if (!byType.has(entry.type))
      byType.set(entry.type, entry.type === "file" ? { ...entry, extensions } : entry);
  }
  return [...byType.values()];
}

/** The entrypoints that work on the platform. What is wrong with any tool's is recorded. */
export async function listEntrypoints(session: Session): Promise<ListedEntrypoint[]> {
  const { core, platform, options } = session;
  const { tools, implementation } = await session.catalogue();
  return tools.flatMap((tool) => {
    core.recorder.findings(lintTool(tool), "server");
    if (!uiUriOf(tool)) return [];
    const shown = { tool: tool.name, title: titleOf(tool), ...iconsOf(tool, implementation, options) };
    return distinct(entrypointsOf(tool))
      .filter(({ type }) => hasExtension(platform, entrypointKinds[type].extension))
      .map((entry) => ({ ...entry, ...shown }));
  });
}

/** The file entrypoints that take a file of this name, the one with the longest matching extension first. */
export function viewersOf(name: string, entrypoints: readonly ListedEntrypoint[]): ListedEntrypoint[] {
  const lowered = name.toLowerCase();
  const fitOf = (entry: OpenableEntrypoint) =>
    (entry.type === "file" ? entry.extensions : [])
      .filter((extension) => lowered.endsWith(extension.toLowerCase()))
      .reduce((longest, { length }) => Math.max(longest, length), 0);
  return entrypoints
    .map((entry) => ({ entry, fit: fitOf(entry) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit)
    .map(({ entry }) => entry);
}
