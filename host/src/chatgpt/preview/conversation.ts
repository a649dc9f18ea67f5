import type { Composer, ContextGroup, DraftItem, Message, ModelContext, Section } from "../../dev/panels.js";
import { imageOf } from "../../dev/parts.js";
import type { ChatGPTHost } from "../chatgpt-host.js";
import type { ComposerItem, Thread } from "../conversation/thread.js";

const senders = { user: "You", app: "Sent by the App", onboarding: "Onboarding" };
const longestTitle = 80;

const itemOf = ({ kind, label, block }: ComposerItem): DraftItem => ({
  label,
  isText: kind === "text",
  image: imageOf(block),
  block,
});

export const messagesOf = ({ messages }: Thread): Message[] =>
  messages.map(({ id, from, items, content, context }) => ({
    id,
    sender: senders[from],
    items: items.map(itemOf),
    forModel: { content, ...(context.length > 0 && { context }) },
  }));

export const composerOf = (host: ChatGPTHost, hasMentions: boolean, { thread } = host): Composer => ({
  get draft() {
    return thread.draft.map(itemOf);
  },
  setDraft: (blocks) => thread.setDraft(blocks),
  submit: () => void thread.submit(),
  search: hasMentions ? (query) => host.searchMentions(query) : undefined,
});

/** What ChatGPT gives the model and doesn't show, which an author must still see. */
function backgroundOf(thread: Thread): ContextGroup[] {
  const items = [...thread.contexts].flatMap((context, index) =>
    context.hasBackground
      ? [{ id: `background-${index}`, label: "Background context", remove: () => context.removeBackground() }]
      : [],
  );
  return items.length > 0 ? [{ title: "Hidden from the user", items }] : [];
}

export function contextOf(thread: Thread): ModelContext | undefined {
  const forModel = thread.modelContext;
  const groups = thread.groups.map(({ title, attachments }) => ({
    title,
    items: attachments.map(({ id, label, thumbnail, block }) => ({
      id,
      label,
      image: thumbnail?.src ?? imageOf(block),
      remove: () => thread.removeAttachment(id),
    })),
    remove: () => thread.removeGroup(title),
  }));
  return forModel.length > 0 ? { groups: [...groups, ...backgroundOf(thread)], forModel } : undefined;
}

export function threadsSection(host: ChatGPTHost): Section {
  const titleOf = (thread: Thread) =>
    host.views.find((view) => view.origin === "global" && view.thread === thread)?.title ??
    thread.messages[0]?.items
      .map(({ label }) => label.trim())
      .join(" ")
      .slice(0, longestTitle);
  return {
    title: "Threads",
    action: { icon: "plus", label: "New thread", run: () => void host.newThread() },
    rows: host.threads.map((thread, index) => ({
      key: thread.id,
      icon: "chat",
      label: titleOf(thread) || `Thread ${index + 1}`,
      current: thread === host.thread,
      run: () => void host.switchThread(thread),
    })),
  };
}
