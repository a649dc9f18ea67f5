import { gaps, type Platform, tables } from "../openai/support.js";
import type { ContentBlock } from "../openai/types/index.js";

/** Where content blocks are sent. */
export type ContentUse = "modelContext" | "message";

type BlockType = ContentBlock["type"];

/** For each type of block: its row in the spec's table, and its name in a host's capabilities. */
export const blockKinds = {
  text: { row: "text", modality: "text" },
  image: { row: "image", modality: "image" },
  audio: { row: "audio", modality: "audio" },
  resource_link: { row: "resourceLink", modality: "resourceLink" },
  resource: { row: "embeddedResource", modality: "resource" },
} as const satisfies Record<BlockType, { row: keyof typeof tables.supportedContent; modality: string }>;

/** Whether ChatGPT takes such blocks on any platform. */
export function isSupportedContent(type: BlockType): boolean {
  const support: string = tables.supportedContent[blockKinds[type].row].support;
  return support === "supported" || support === "partial";
}

/** Whether ChatGPT takes such blocks for that use on that platform. */
export function isSupportedContentOn(platform: Platform, use: ContentUse, type: BlockType): boolean {
  const gap =
    use === "modelContext"
      ? type === "image" && gaps.contextImages
      : type === "resource_link" && gaps.messageResourceLinks;
  return isSupportedContent(type) && !(gap && gap.platforms.some((name) => name === platform));
}

/** What a faithful host advertises as `updateModelContext` or `message`, structured content aside. */
export function contentModalities(platform: Platform, use: ContentUse): Record<string, object> {
  const types = (Object.keys(blockKinds) as BlockType[]).filter((type) =>
    isSupportedContentOn(platform, use, type),
  );
  return Object.fromEntries(types.map((type) => [blockKinds[type].modality, {}]));
}
