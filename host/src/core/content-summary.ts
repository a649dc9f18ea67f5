import type { ContentBlock } from "@modelcontextprotocol/client";

/** What stands for a block that has no title. */
export function summaryOf(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
      return "Image";
    case "audio":
      return "Audio";
    case "resource_link":
      return block.title ?? block.name;
    case "resource":
      return block.resource.uri;
  }
}
