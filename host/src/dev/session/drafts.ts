import { HostError } from "@extgen/sdk/internal";
import type { ContentBlock, ResourceLink } from "@modelcontextprotocol/client";
import type { Composer, DraftItem } from "../panels.js";
import type { DraftEdit, Mention } from "../protocol/state.js";

/** Joins the user's edits of a draft with what Apps add to it meanwhile, so that neither is lost. */
export class Drafts {
  readonly #ids = new WeakMap<ContentBlock, string>();
  /** Every chip that the page may hold. One that was deleted can come back by an undo. */
  readonly #blocks = new Map<string, ContentBlock>();
  readonly #edited = new WeakSet<ContentBlock>();
  #lastId = 0;

  itemsOf({ draft }: Composer): (DraftItem & { id: string; isNew: boolean })[] {
    return draft.map((item) => ({
      ...item,
      id: this.#idOf(item.block, !item.isText),
      isNew: !this.#edited.has(item.block),
    }));
  }

  mentionOf(link: ResourceLink): Mention {
    const { name, title = name, description, icons } = link;
    return { id: this.#idOf(link, true), label: title, description, image: icons?.[0]?.src };
  }

  apply(composer: Composer, edit: DraftEdit): void {
    composer.setDraft([...this.#blocksOf(edit), ...this.#unseen(composer, edit)]);
  }

  /** What an App has added a moment ago stays in the draft, since the user has not seen it. */
  submit(composer: Composer, edit: DraftEdit): void {
    const unseen = this.#unseen(composer, edit);
    composer.setDraft(this.#blocksOf(edit));
    composer.submit();
    composer.setDraft(unseen);
  }

  #unseen(composer: Composer, { seen }: DraftEdit): ContentBlock[] {
    return this.itemsOf(composer).flatMap(({ id, isNew, block }) =>
      isNew && !seen.includes(id) ? [block] : [],
    );
  }

  #blocksOf({ parts }: DraftEdit): ContentBlock[] {
    return parts.map((part) => {
      const block =
        typeof part === "string" ? { type: "text" as const, text: part } : this.#blocks.get(part.id);
      if (!block) throw new HostError("not-found", "The draft has an item that the host doesn't know.");
      this.#edited.add(block);
      return block;
    });
  }

  #idOf(block: ContentBlock, isChip: boolean): string {
    const id = this.#ids.get(block) ?? String(++this.#lastId);
    this.#ids.set(block, id);
    if (isChip) this.#blocks.set(id, block);
    return id;
  }
}
