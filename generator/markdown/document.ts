import type { Position, Source } from "../diagnostics/diagnostic.js";

/** A run of text or inline code. Emphasis, images and raw HTML tags leave no trace; white space is one space. */
export interface Inline {
  kind: "text" | "code";
  value: string;
  /** The target of the link that it is in. */
  href?: string;
}

export interface Heading {
  kind: "heading";
  depth: number;
  inlines: Inline[];
  /** The slug as GitHub numbers it, then any raw HTML or `{#id}` anchors that point here. */
  anchors: string[];
  at: Position;
}

/** A paragraph, whether at the top level, in a list item or in a block quote. */
export interface Paragraph {
  kind: "paragraph";
  inlines: Inline[];
  /** The paragraph of the list item that it is nested under. */
  parent?: Paragraph;
  /** Whether it is in a list item. */
  listed: boolean;
  quoted: boolean;
  at: Position;
}

export interface CodeBlock {
  kind: "code";
  /** `typescript` is `ts`, `jsonc` is `json`, and so on. Other languages are in lower case, or "". */
  language: string;
  text: string;
  /** The text of the paragraph or heading just above it. */
  caption?: string;
  /** Of the first character of `text`. Each of its lines starts at that column. */
  at: Position;
}

export interface Table {
  kind: "table";
  header: Inline[][];
  rows: { cells: Inline[][]; at: Position }[];
  at: Position;
}

export type Block = Heading | Paragraph | CodeBlock | Table;

export const plainText = (inlines: readonly Inline[]): string =>
  inlines
    .map((inline) => inline.value)
    .join("")
    .trim();

/** The text with its code in backticks. */
export const markedText = (inlines: readonly Inline[]): string =>
  inlines
    .map(({ kind, value }) => (kind === "code" ? `\`${value}\`` : value))
    .join("")
    .trim();

/** Such a file is one `ts` block as a whole. */
export const isTypeScriptFile = ({ file }: Pick<Source, "file">): boolean => /\.[cm]?ts$/.test(file);
