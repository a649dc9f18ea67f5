import { HostError } from "@extgen/sdk/internal";
import { type ContentBlock, type ModelContextParams, type ResourceLink, slots } from "@extgen/sdk/openai";
import type { HostCore } from "../../core/host-core.js";
import { Ring } from "../../core/ring.js";
import type { AttachedContext, Attachment } from "./attached-context.js";
import { summaryOf } from "../../core/content-summary.js";
import { forModel, labelOf } from "./content.js";

/** A part of a draft or a message. */
export interface ComposerItem {
  readonly id: string;
  /** `text` is ordinary text. An `item` is labelled, and is removed as one unit. */
  readonly kind: "text" | "item";
  /** The text itself, or the item's label. */
  readonly label: string;
  readonly block: ContentBlock;
}

export interface OnboardingSkill {
  /** As the manifest gives it. */
  readonly path: string;
  /** Undefined when the host was given no `plugin.files`. */
  readonly text: string | undefined;
}

export interface ChatMessage {
  readonly id: string;
  /** Who made it go out, always in the user's name. */
  readonly from: "user" | "app" | "onboarding";
  /** What the user sees. */
  readonly items: readonly ComposerItem[];
  /** What the model gets. */
  readonly content: readonly ContentBlock[];
  /** The model context that went with it, by App instance. */
  readonly context: readonly ModelContextParams[];
  readonly skill?: OnboardingSkill;
}

export interface AttachmentGroup {
  readonly title: string;
  readonly attachments: readonly Attachment[];
}

const maxMessages = 1000;
const maxDraftItems = 1000;

const idOf = (target: string | { id: string }): string => (typeof target === "string" ? target : target.id);
const notFound = (what: string, name: string) =>
  new HostError("not-found", `This thread has no ${what} ${JSON.stringify(name)}.`);

/** A conversation and its composer. No model answers in it. */
export class Thread {
  readonly id: string;
  /** Those of the App instances that have attached something here. They keep the set themselves. */
  readonly contexts = new Set<AttachedContext>();
  readonly #core: HostCore;
  readonly #messages = new Ring<ChatMessage>(maxMessages);
  #draft: ComposerItem[] = [];

  constructor(core: HostCore) {
    this.#core = core;
    this.id = core.nextId("thread");
  }

  /** Oldest first. */
  get messages(): ChatMessage[] {
    return this.#messages.toArray();
  }

  get draft(): ComposerItem[] {
    return [...this.#draft];
  }

  /** The model context that the user sees. */
  get attachments(): Attachment[] {
    return [...this.contexts].flatMap(({ attachments }) => attachments);
  }

  /** The same, grouped in the order in which the titles first occur. */
  get groups(): AttachmentGroup[] {
    const groups = new Map<string, Attachment[]>();
    for (const attachment of this.attachments) {
      if (!groups.has(attachment.group)) groups.set(attachment.group, []);
      groups.get(attachment.group)?.push(attachment);
    }
    return Array.from(groups, ([title, attachments]) => ({ title, attachments }));
  }

  /** The model context that the model gets with the next message, by App instance. */
  get modelContext(): ModelContextParams[] {
    return [...this.contexts].flatMap((context) => context.forModel ?? []);
  }

  type(text: string): void {
    this.append([{ type: "text", text }]);
  }

  /** The user picks one of the items that `host.searchMentions` found. */
  mention(item: ResourceLink): void {
    this.append([item]);
  }

  /** Adds to the end of the draft. */
  append(blocks: readonly ContentBlock[]): void {
    this.#setDraft([...this.#draft, ...this.#itemsOf(blocks)]);
  }

  /** The user edits the draft, which these replace whole. */
  setDraft(blocks: readonly ContentBlock[]): void {
    this.#setDraft(this.#itemsOf(blocks));
  }

  /** No App is told. */
  removeFromDraft(item: string | ComposerItem): void {
    const kept = this.#draft.filter(({ id }) => id !== idOf(item));
    if (kept.length === this.#draft.length) throw notFound("draft item", idOf(item));
    this.#setDraft(kept);
  }

  /** The user sends the draft, with `text` after it. */
  submit(text = ""): ChatMessage {
    if (text) this.type(text);
    const items = this.#draft;
    if (items.length === 0) throw new HostError("draft-empty", "There is nothing to send.");
    this.#draft = [];
    return this.#post("user", items);
  }

  /** Sends a message past the composer, whose draft stays as it is. */
  post(from: ChatMessage["from"], blocks: readonly ContentBlock[], skill?: OnboardingSkill): ChatMessage {
    return this.#post(from, this.#itemsOf(blocks), skill);
  }

  /** Resolves once the App has been told, as do the next two. */
  removeAttachment(attachment: string | Attachment): Promise<void> {
    return this.#remove(({ id }) => id === idOf(attachment), "attachment", idOf(attachment));
  }

  removeGroup(title: string): Promise<void> {
    return this.#remove(({ group }) => group === title, "group", title);
  }

  /** Removes all model context, even what the user can't see. */
  async clearContext(): Promise<void> {
    await Promise.all([...this.contexts].map((context) => context.clear()));
    this.#core.changed();
  }

  async #remove(isRemoved: (attachment: Attachment) => boolean, what: string, name: string): Promise<void> {
    const counts = await Promise.all([...this.contexts].map((context) => context.remove(isRemoved)));
    if (!counts.some(Boolean)) throw notFound(what, name);
    this.#core.changed();
  }

  #itemsOf(blocks: readonly ContentBlock[]): ComposerItem[] {
    return blocks.map((block) => {
      const title = labelOf(slots.contentTitle, block);
      const kind = block.type === "text" && title === undefined ? "text" : "item";
      return { id: this.#core.nextId("item"), kind, label: title ?? summaryOf(block), block };
    });
  }

  #setDraft(items: ComposerItem[]): void {
    if (items.length > maxDraftItems) {
      throw new HostError("draft-full", `A draft holds at most ${maxDraftItems} items.`);
    }
    this.#draft = items;
    this.#core.changed();
  }

  #post(from: ChatMessage["from"], items: ComposerItem[], skill?: OnboardingSkill): ChatMessage {
    const content = items.map(({ block }) => forModel(block));
    const id = this.#core.nextId("message");
    const message = { id, from, items, content, context: this.modelContext, ...(skill && { skill }) };
    this.#messages.push(message);
    this.#core.changed();
    return message;
  }
}
