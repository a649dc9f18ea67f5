import type { ContentBlock } from "@modelcontextprotocol/client";
import type { PreviewPage } from "../../dev/family.js";
import type { Message, ModelContext, Section } from "../../dev/panels.js";
import { imageOf } from "../../dev/parts.js";
import type { Chip } from "../../dev/protocol/state.js";
import { summaryOf } from "../../core/content-summary.js";
import type { AppMessage } from "../conversation.js";
import type { StandardHost } from "../standard-host.js";

const maxDownloads = 12;

const chipOf = (block: ContentBlock): Chip => ({
  label: summaryOf(block),
  isText: block.type === "text",
  image: imageOf(block),
});

const ids = new WeakMap<AppMessage, string>();
let lastId = 0;

export const messagesOf = (host: StandardHost): Message[] =>
  host.messages.map((message) => {
    const { content, context } = message;
    const id = ids.get(message) ?? `message-${++lastId}`;
    ids.set(message, id);
    const forModel = {
      content,
      ...(context.length > 0 && { context: context.map(({ view, ...rest }) => rest) }),
    };
    return { id, sender: "Sent by the App", items: content.map(chipOf), forModel };
  });

/** MCP Apps replaces an App's context whole, so each is one item. */
export function contextOf(host: StandardHost): ModelContext | undefined {
  const items = host.modelContext.map(({ view, content = [] }) => ({
    id: view,
    label: content.map(summaryOf).join(" ") || "Structured content",
    image: content.map(imageOf).find(Boolean),
    remove: () => host.removeContext(view),
  }));
  const forModel = host.modelContext.map(({ view, ...rest }) => rest);
  return items.length > 0 ? { groups: [{ title: "Context", items }], forModel } : undefined;
}

export function downloadsSection(host: StandardHost, page: PreviewPage): Section[] {
  const rows = host.downloads.slice(-maxDownloads).map(({ name, item }) => ({
    icon: "file" as const,
    label: name,
    tooltip: "Show what the host would save",
    run: () => page.showResult(name, async () => ({ content: [item] })),
  }));
  return rows.length > 0 ? [{ title: "Downloads", isBelowTools: true, rows }] : [];
}
