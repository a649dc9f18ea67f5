import type { ContentBlock, ResourceContents } from "@modelcontextprotocol/client";
import { Picture } from "./icon.js";
import { asJson, Folded, TextView } from "./text-view.js";

function Binary({ mimeType = "unknown type", data = "" }: { mimeType?: string; data?: string }) {
  const src = `data:${mimeType};base64,${data}`;
  if (mimeType.startsWith("image/")) return <Picture src={src} fallback="image" />;
  if (mimeType.startsWith("audio/")) return <audio controls src={src} />;
  return <p class="hint">Binary contents ({mimeType}).</p>;
}

export const Contents = ({ item }: { item: ResourceContents & { text?: string; blob?: string } }) =>
  item.text === undefined ? (
    <Binary mimeType={item.mimeType} data={item.blob} />
  ) : (
    <TextView text={item.text} />
  );

function Block({ block }: { block: ContentBlock }) {
  switch (block.type) {
    case "text":
      return <TextView text={block.text} />;
    case "image":
    case "audio":
      return <Binary mimeType={block.mimeType} data={block.data} />;
    case "resource_link":
      return (
        <p>
          {block.title ?? block.name} <code class="hint">{block.uri}</code>
        </p>
      );
    case "resource":
      return (
        <>
          <code class="hint">{block.resource.uri}</code>
          <Contents item={block.resource} />
        </>
      );
  }
}

const isBlock = (block: unknown): block is ContentBlock =>
  typeof block === "object" &&
  block !== null &&
  "type" in block &&
  (block.type !== "resource" || "resource" in block);

/** A tool's result part by part, and any other result as JSON. */
export function Result({ result }: { result: Record<string, unknown> }) {
  const { content, structuredContent } = result;
  if (!Array.isArray(content) || !content.every(isBlock)) return <TextView text={asJson(result)} />;
  return (
    <>
      {content.map((block, index) => (
        <Block key={index} block={block} />
      ))}
      {structuredContent !== undefined && (
        <>
          <h3>Structured content</h3>
          <TextView text={asJson(structuredContent)} />
        </>
      )}
      <Folded summary="The whole result">{() => <TextView text={asJson(result)} />}</Folded>
    </>
  );
}
