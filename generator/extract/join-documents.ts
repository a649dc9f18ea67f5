import { parse } from "node:path";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Block, type Heading, isTypeScriptFile } from "../markdown/document.js";
import { parseMarkdown } from "../markdown/parse.js";

/** A file as one top-level section, under its own title or else under its name. */
function asSection(source: Source, blocks: readonly Block[]): Block[] {
  const depths = blocks.flatMap((block) => (block.kind === "heading" ? [block.depth] : []));
  const top = Math.min(...depths);
  const titled = blocks[0]?.kind === "heading" && depths[0] === top && depths.lastIndexOf(top) === 0;
  const shift = (titled ? 2 : 3) - top;
  const shifted = blocks.map((block) =>
    block.kind === "heading" ? { ...block, depth: block.depth + shift } : block,
  );
  const value = isTypeScriptFile(source) ? "Schema" : parse(source.file).name;
  const at = { source, line: 1, column: 1 };
  const title: Heading = { kind: "heading", depth: 2, inlines: [{ kind: "text", value }], anchors: [], at };
  return titled ? shifted : [title, ...shifted];
}

/** The blocks of several files as those of one document. The first gives the title. */
export function joinDocuments(sources: readonly Source[], reporter: Reporter): Block[] {
  return sources.flatMap((source, index) => {
    const blocks = parseMarkdown(source, reporter);
    return index === 0 ? blocks : asSection(source, blocks);
  });
}
