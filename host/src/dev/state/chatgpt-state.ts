import type { ContentBlock } from "@extgen/sdk/openai";
import type { ChatGPTHost } from "../../chatgpt/chatgpt-host.js";
import type { ComposerItem, Thread } from "../../chatgpt/conversation/thread.js";
import type { SettingsPage } from "../../chatgpt/settings/settings-page.js";
import type { ChatGPTState, Chip, ShownMessage, ShownSettings } from "../protocol/state.js";
import { shownTool } from "./tools.js";

/** The state is sent whole on each change, so a large image gets a placeholder and long text is cut. */
const longest = { image: 200_000, text: 4000 };

const imageOf = (block: ContentBlock): string | undefined =>
  block.type === "image" && block.data.length <= longest.image
    ? `data:${block.mimeType};base64,${block.data}`
    : undefined;

const shortened = (text: string): string =>
  text.length > longest.text ? `${text.slice(0, longest.text)}…` : text;

const asJson = (value: unknown): string => shortened(JSON.stringify(value, null, 2));

const chipOf = ({ id, kind, label, block }: ComposerItem): Chip => ({
  id,
  label: shortened(label),
  isText: kind === "text",
  image: imageOf(block),
});

const maxShownMessages = 100;

export const messagesOf = (thread: Thread): ShownMessage[] =>
  thread.messages.slice(-maxShownMessages).map(({ id, from, items, content, context }) => ({
    kind: "message",
    id,
    thread: thread.id,
    from,
    items: items.map(chipOf),
    forModel: asJson({ content, ...(context.length > 0 && { context }) }),
  }));

function settingsOf(page: SettingsPage): ShownSettings {
  const buttons = page.groups
    .flatMap(({ items }) => items.filter((item) => item.kind === "tool"))
    .flatMap(({ tool }) => {
      const state = page.stateOf(tool);
      return state ? [{ tool, status: state.status, tooltip: state.tooltip }] : [];
    });
  return { groups: page.groups, values: page.values, buttons };
}

export function chatgptState(host: ChatGPTHost): ChatGPTState {
  const { thread, platform, settings } = host;
  const { modelContext } = thread;
  const titleOf = (each: Thread) =>
    host.views.find((view) => view.origin === "global" && view.thread === each)?.title ??
    each.messages[0]?.items
      .map(({ label }) => label.trim())
      .join(" ")
      .slice(0, 80);
  return {
    family: "chatgpt",
    isPhone: platform === "ios" || platform === "android",
    thread: thread.id,
    threads: host.threads.map((each, index) => ({
      id: each.id,
      title: titleOf(each) || `Thread ${index + 1}`,
    })),
    draft: thread.draft.map(chipOf),
    context: thread.groups.map(({ title, attachments }) => ({
      title,
      attachments: attachments.map(({ id, label, thumbnail, block }) => ({
        id,
        label: shortened(label),
        image: thumbnail?.src ?? imageOf(block),
      })),
    })),
    contextForModel: modelContext.length > 0 ? asJson(modelContext) : undefined,
    settings: settings && settingsOf(settings),
    forms: host.forms.map(({ id, message, fields }) => ({ id, message, fields })),
    pageTools: host.pageTools.map((tool) =>
      shownTool(tool, typeof tool.title === "string" ? tool.title : tool.name),
    ),
  };
}
