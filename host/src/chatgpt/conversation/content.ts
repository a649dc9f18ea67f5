import { invalidParams, readSlot, type Slot } from "@extgen/sdk/internal";
import type { ContentBlock, Platform, RuleName } from "@extgen/sdk/openai";
import { type ContentUse, isSupportedContentOn } from "@extgen/sdk/openai-internal";
import { platformTitle } from "../platform.js";

const useNames: Record<ContentUse, string> = { modelContext: "model context", message: "a message" };

/** One block of a kind that the platform lacks refuses them all. */
export function assertContent(platform: Platform, use: ContentUse, blocks: readonly ContentBlock[]): void {
  const refused = blocks.find(({ type }) => !isSupportedContentOn(platform, use, type));
  if (!refused) return;
  throw invalidParams(`${platformTitle(platform)} takes no ${refused.type} content in ${useNames[use]}.`, {
    rule: "content-supported" satisfies RuleName,
  });
}

/** The slot's value, if it goes on this type of block. */
export const labelOf = <T>(slot: Slot<T>, block: ContentBlock): T | undefined =>
  (slot.blockTypes?.includes(block.type) ?? true) ? readSlot(slot, block) : undefined;

/** The block as the model gets it. */
export function forModel(block: ContentBlock): ContentBlock {
  const copy = structuredClone(block);
  delete copy._meta;
  if (copy.type === "resource") delete copy.resource._meta;
  return copy;
}
