import type { RuleName } from "../openai/rules.js";
import * as slots from "../openai/client/slots.js";
import type { ContentBlock, Icon, ImageContent, TextContent } from "../openai/types/index.js";
import { toBase64 } from "../runtime/base64.js";
import { withSlot } from "../runtime/slot-access.js";

/** What any block may have. */
export interface BlockLabels {
  /** In model context, blocks with the same group are shown together under it. */
  group?: string;
  /** In model context, hides the block from the user. The model still gets it. */
  background?: boolean;
}

export interface ImageLabels extends BlockLabels {
  /**
   * Labels text, and is an image's alt text. In a message, titled text becomes an item that the
   * user can remove without the app being told, so don't show it as selected.
   */
  title?: string;
}

export interface TextLabels extends ImageLabels {
  /** In model context, a picture for the text: an icon, or its URL. */
  thumbnail?: string | Icon;
}

type LabelsFor<Block> = Block extends TextContent
  ? TextLabels
  : Block extends ImageContent
    ? ImageLabels
    : BlockLabels;

/** A copy of `block` with the labels. Throws when one is malformed, or does not go on such a block. */
export function labelled<const Block extends ContentBlock>(block: Block, labels: LabelsFor<Block>): Block;
export function labelled(
  block: ContentBlock,
  { title, group, thumbnail, background }: TextLabels,
): ContentBlock {
  let copy: ContentBlock = background
    ? { ...block, annotations: { ...block.annotations, audience: ["assistant"] } }
    : { ...block };
  if (title !== undefined) copy = withSlot(slots.contentTitle, copy, title);
  if (group !== undefined)
    copy = withSlot(slots.contentGroup, copy, { title: group }, "group-title" satisfies RuleName);
  if (thumbnail === undefined) return copy;
  return withSlot(
    slots.contentThumbnail,
    copy,
    typeof thumbnail === "string" ? { src: thumbnail } : thumbnail,
  );
}

export const textBlock = (text: string, labels: TextLabels = {}): TextContent =>
  labelled<TextContent>({ type: "text", text }, labels);

/** `data` is the image's bytes, or their base64. */
export const imageBlock = (
  data: Uint8Array | string,
  mimeType: string,
  labels: ImageLabels = {},
): ImageContent =>
  labelled<ImageContent>(
    { type: "image", data: typeof data === "string" ? data : toBase64(data), mimeType },
    labels,
  );

/** Whether the block is meant for the model alone. */
export function isBackground({ annotations }: ContentBlock): boolean {
  return annotations?.audience?.includes("assistant") === true && !annotations.audience.includes("user");
}

/** Whether the block is text that only repeats `serialized`, the compact JSON of the structured content, however it is indented. */
export function repeatsStructuredContent(block: ContentBlock, serialized: string | undefined): boolean {
  try {
    return block.type === "text" && JSON.stringify(JSON.parse(block.text)) === serialized;
  } catch {
    return false;
  }
}
