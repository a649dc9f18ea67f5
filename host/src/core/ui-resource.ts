import { type CommonRule, documentOf, HostError, rawSlot, valueAt } from "@extgen/sdk/internal";
import { slots } from "@extgen/sdk/mcp-apps";
import type { ReadResourceResult, Resource, Tool } from "@modelcontextprotocol/client";
import { type Csp, cspOf, type Directives, policyOf } from "./csp.js";
import { type FramePolicy, standardFrame } from "./frame-policy.js";

type ContentItem = ReadResourceResult["contents"][number];

/** An App's document, with all that a frame needs to show it. */
export interface UiResource {
  readonly uri: string;
  readonly html: string;
  /** The `_meta.ui` that this host reads, unchecked. */
  readonly ui: unknown;
  /** The origins that it declares, in the place where this host looks. */
  readonly csp: Csp;
  readonly directives: Directives;
  /** `directives` as a header. */
  readonly contentSecurityPolicy: string;
  readonly prefersBorder: boolean | undefined;
  /** As the server sent it. */
  readonly item: ContentItem;
}

/** The `_meta.ui` of a content item, or of an entry in `resources/list`. */
export const uiMetaOf = (holder: unknown): unknown => rawSlot(slots.resourceUi, holder) ?? undefined;

/** The App as a host with this frame sees it. `listed` is its entry in `resources/list`. */
export function uiResourceOf(
  uri: string,
  item: ContentItem | undefined,
  frame: FramePolicy = standardFrame,
  listed?: Resource,
): UiResource {
  const html = documentOf(item)?.html;
  if (!item || html === undefined) {
    const rule = "valid-payload" satisfies CommonRule;
    throw new HostError(
      "invalid-resource",
      `resources/read returned no document for ${JSON.stringify(uri)}.`,
      { rule },
    );
  }
  const ui = uiMetaOf(item) ?? (frame.readsListing ? uiMetaOf(listed) : undefined);
  const csp = cspOf(ui);
  const directives = frame.directives(valueAt(ui, ["csp"]) ? csp : undefined);
  const border = valueAt(ui, ["prefersBorder"]);
  const prefersBorder = typeof border === "boolean" ? border : undefined;
  return { uri, html, ui, csp, directives, contentSecurityPolicy: policyOf(directives), prefersBorder, item };
}

/** The URI of a tool's App by MCP Apps, whose old flat key still counts. */
export function uiUriOf(tool: Tool): string | undefined {
  const uri = valueAt(rawSlot(slots.toolUi, tool), ["resourceUri"]) ?? rawSlot(slots.flatResourceUri, tool);
  return typeof uri === "string" && uri.startsWith("ui://") ? uri : undefined;
}

/** The same, for a tool that must have an App. */
export function appUriIn(tool: Tool): string {
  const uri = uiUriOf(tool);
  if (uri) return uri;
  throw new HostError("no-app", `${JSON.stringify(tool.name)} has no ui:// URI at _meta.ui.resourceUri.`);
}

/** The item of a `resources/read` result that holds the App. */
export const appItemOf = (uri: string, contents: readonly ContentItem[]): ContentItem | undefined =>
  contents.find((item) => item.uri === uri) ?? contents[0];

export function isVisibleTo(audience: "model" | "app", tool: Tool): boolean {
  const visibility = valueAt(rawSlot(slots.toolUi, tool), ["visibility"]);
  return !Array.isArray(visibility) || visibility.includes(audience);
}

export const titleOf = (tool: Tool): string => tool.title ?? tool.annotations?.title ?? tool.name;
