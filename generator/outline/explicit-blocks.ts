import { captionAt, type Outline, type Placed } from "../extract/outline.js";
import { type CodeBlock, plainText, type Table } from "../markdown/document.js";
import { type Subject, subjectOf } from "./examples.js";
import {
  factTables,
  identifierColumn,
  standaloneColumns,
  type TabledList,
  tabledLists,
} from "./fact-tables.js";

export type TableKind = TabledList | "standalone" | "identifier";

/** The blocks of a document that say outright what they are. */
export interface ExplicitBlocks {
  tables: { kind: TableKind; table: Table; section: string }[];
  examples: { subject: Subject; block: CodeBlock; section: string }[];
  /** The document without them. */
  rest: Outline;
}

function kindOf({ header }: Table): TableKind | undefined {
  const titles = header.map(plainText);
  if (titles[0] === standaloneColumns[0]) return "standalone";
  if (titles.join() === identifierColumn) return "identifier";
  return tabledLists.find((list) => factTables[list].required.every((column) => titles.includes(column)));
}

export function explicitBlocks(outline: Outline): ExplicitBlocks {
  const found: Omit<ExplicitBlocks, "rest"> = { tables: [], examples: [] };
  const taken = new Set<Placed | undefined>();
  for (const [index, placed] of outline.placed.entries()) {
    const { block, section } = placed;
    const kind = block.kind === "table" && kindOf(block);
    const subject =
      block.kind === "code" && block.language === "json" && subjectOf(captionAt(outline.placed, index));
    if (kind) {
      found.tables.push({ kind, table: block, section });
      taken.add(placed);
    } else if (subject) {
      found.examples.push({ subject, block, section });
      taken.add(placed).add(outline.placed[index - 1]);
    }
  }
  const kept = (list: Placed[]) => list.filter((placed) => !taken.has(placed));
  const aboveTitle = kept(outline.placed.slice(0, outline.aboveTitle)).length;
  return { ...found, rest: { ...outline, placed: kept(outline.placed), aboveTitle } };
}
