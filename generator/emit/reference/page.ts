import { oncePerText } from "../../collections.js";
import { inline } from "../../text/markdown.js";
import type { Model } from "../../model/model.js";
import { header } from "../code-text.js";
import { render } from "../render.js";

/** Plain text with its code in backticks, or a link with such text. */
export type Text = string | { text: string; href: string | undefined };

export interface Part {
  heading?: [depth: number, text: string];
  paragraphs?: readonly (Text | false | undefined)[];
  table?: { head: readonly string[]; rows: readonly (readonly Text[])[] };
}

const lineOf = oncePerText((text) => inline(text.replace(/\s+/g, " ")));

function markdownOf(text: Text): string {
  if (typeof text === "string") return lineOf(text);
  const href = text.href?.replace(/[^\w%/:#?=&.~-]/g, (character) =>
    character < "\x80" ? `%${character.charCodeAt(0).toString(16).padStart(2, "0")}` : character,
  );
  return href ? `[${markdownOf(text.text)}](${href})` : markdownOf(text.text);
}

// A pipe ends a cell even inside code.
const cellOf = (text: Text): string => markdownOf(text).replace(/\\?\|/g, "\\|");

/** A markdown page in which all that comes from the spec stays text. A table with no rows is left out. */
export function page(model: Model, title: string, parts: readonly Part[]): string {
  return render("page", {
    mark: header(model).replace("// ", ""),
    title: markdownOf(title),
    parts: parts.map(({ heading, paragraphs = [], table }) => ({
      heading: heading ? `${"#".repeat(heading[0])} ${markdownOf(heading[1])}` : "",
      paragraphs: paragraphs.flatMap((text) => (text ? markdownOf(text) : [])),
      table: table?.rows.length
        ? { head: table.head.map(cellOf), rows: table.rows.map((row) => row.map(cellOf)) }
        : false,
    })),
  });
}
