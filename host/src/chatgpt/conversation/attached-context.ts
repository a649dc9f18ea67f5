import {
  type ContentBlock,
  type Icon,
  type ModelContextHostState,
  type ModelContextParams,
  slots,
} from "@extgen/sdk/openai";
import { defined, isBackground } from "@extgen/sdk/openai-internal";
import type { Ids } from "../../core/ids.js";
import { summaryOf } from "../../core/content-summary.js";
import { forModel, labelOf } from "./content.js";

/** A block of model context, as the user sees it in the composer. */
export interface Attachment {
  readonly id: string;
  readonly group: string;
  /** What is shown: the title, or else the text or the name. */
  readonly label: string;
  /** For an image, its alt text. */
  readonly title: string | undefined;
  readonly thumbnail: Icon | undefined;
  readonly block: ContentBlock;
}

export interface ContextDisplay {
  /** Whether groups and titles are read. */
  readonly labels: boolean;
  readonly thumbnails: boolean;
}

const defaultGroup = "Context";

/** The model context of one App instance. It outlives the instance's views. */
export class AttachedContext {
  /** Tells the instance's App. Its view sets this. */
  onChange: (() => Promise<void>) | undefined;
  readonly #nextId: Ids;
  #params: ModelContextParams = {};
  #attachments: Attachment[] = [];
  #updateId: string | undefined;

  constructor(nextId: Ids) {
    this.#nextId = nextId;
  }

  /** Null when nothing is attached. */
  get state(): ModelContextHostState {
    const { content = [], structuredContent } = this.#params;
    const isEmpty = content.length === 0 && structuredContent === undefined;
    return isEmpty || !this.#updateId ? null : { ...this.#params, updateId: this.#updateId };
  }

  get attachments(): readonly Attachment[] {
    return this.#attachments;
  }

  get forModel(): ModelContextParams | undefined {
    if (!this.state) return undefined;
    const { content, ...rest } = this.#params;
    return defined<ModelContextParams>({ ...structuredClone(rest), content: content?.map(forModel) });
  }

  /** Resolves to the update's id, which stays the same when the context does. */
  async replace(
    { content, structuredContent }: ModelContextParams,
    display: ContextDisplay,
  ): Promise<string> {
    const params = defined<ModelContextParams>({ content, structuredContent });
    if (this.#updateId && JSON.stringify(params) === JSON.stringify(this.#params)) return this.#updateId;
    const shown = (content ?? []).filter((block) => !isBackground(block));
    return this.#set(
      params,
      shown.map((block) => this.#attachmentOf(block, display)),
    );
  }

  /** Resolves to how many attachments were removed. */
  async remove(isRemoved: (attachment: Attachment) => boolean): Promise<number> {
    const gone = new Set(this.#attachments.filter(isRemoved).map(({ block }) => block));
    if (gone.size === 0) return 0;
    await this.#set(
      { ...this.#params, content: this.#params.content?.filter((block) => !gone.has(block)) },
      this.#attachments.filter(({ block }) => !gone.has(block)),
    );
    return gone.size;
  }

  /** Whether the model gets more than the user sees. */
  get hasBackground(): boolean {
    const { content = [], structuredContent } = this.#params;
    return structuredContent !== undefined || content.length > this.#attachments.length;
  }

  async removeBackground(): Promise<void> {
    await this.#set({ content: this.#attachments.map(({ block }) => block) }, this.#attachments);
  }

  async clear(): Promise<void> {
    if (this.state) await this.#set({}, []);
  }

  async #set(params: ModelContextParams, attachments: Attachment[]): Promise<string> {
    const updateId = this.#nextId("update");
    this.#params = params;
    this.#attachments = attachments;
    this.#updateId = updateId;
    await this.onChange?.();
    return updateId;
  }

  #attachmentOf(block: ContentBlock, { labels, thumbnails }: ContextDisplay): Attachment {
    const group = labels ? labelOf(slots.contentGroup, block)?.title : undefined;
    const title = labels ? labelOf(slots.contentTitle, block) : undefined;
    return {
      id: this.#nextId("attachment"),
      group: group?.trim() ? group : defaultGroup,
      label: title ?? summaryOf(block),
      title,
      thumbnail: thumbnails ? labelOf(slots.contentThumbnail, block) : undefined,
      block,
    };
  }
}
