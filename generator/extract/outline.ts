import { unescape } from "node:querystring";
import { groupBy } from "../collections.js";
import { type Block, type Heading, markedText, plainText } from "../markdown/document.js";
import type { Section } from "../model/facts.js";
import { idOf, isGeneric, topicOf } from "./prose/headings.js";
import { uniqueIds } from "../unique-names.js";

export interface Placed {
  block: Block;
  /** The id of its section, or "" outside any. */
  section: string;
  /** The nearest heading above it, generic or not. */
  heading: string;
}

export interface Outline {
  title: string;
  sections: Section[];
  /** Every block but the headings, in order. */
  placed: Placed[];
  /** How many of `placed` stand above the title, where a docs site puts its boilerplate. */
  aboveTitle: number;
  /** The section that a link's fragment leads to. */
  sectionOfAnchor(anchor: string): string | undefined;
}

const textOf = ({ inlines }: Heading): string => plainText(inlines);

/** The paragraph just above a block in its section, with its code in backticks. */
export function captionAt(placed: readonly Placed[], index: number): string {
  const { block, section } = placed[index - 1] ?? {};
  return block?.kind === "paragraph" && section === placed[index]?.section ? markedText(block.inlines) : "";
}

/** A heading with the anchor `id:NAME` has that id, and one with `anchor:NAME` is linked to as `#NAME`. */
export const [idMark, anchorMark] = ["id:", "anchor:"];

function marked({ anchors }: Heading, mark: string): string | undefined {
  const name = anchors.find((anchor) => anchor.startsWith(mark));
  return name && unescape(name.slice(mark.length));
}

/** Gives each of `titles` in turn its id: its slug, after its parent's id when it has a namesake. */
export function sectionIds(titles: readonly string[]): (title: string, parent?: string) => string {
  const nameOf = (title: string) => idOf(title) || "section";
  const namesakes = groupBy(titles, nameOf);
  const ids = uniqueIds();
  return (title, parent) => {
    const name = nameOf(title);
    return ids.claim(parent && namesakes.get(name)?.length !== 1 ? `${parent}/${name}` : name);
  };
}

export function outlineOf(blocks: readonly Block[]): Outline {
  const headings = blocks.filter((block) => block.kind === "heading");
  const [top, ...otherTops] = headings.filter(({ depth }) => depth === 1);
  const title = otherTops.length === 0 ? top : undefined;
  // A heading in code, such as `params`, is a name and so a topic.
  const isTopic = (heading: Heading) =>
    heading !== title && (heading.inlines.some(({ kind }) => kind === "code") || !isGeneric(textOf(heading)));
  const nextId = sectionIds(headings.filter(isTopic).map(textOf));

  const sections: Section[] = [];
  const placed: Placed[] = [];
  const anchors = new Map<string, string>();
  let open: { depth: number; id: string }[] = [];
  let heading = "";
  for (const block of blocks) {
    if (block.kind !== "heading") {
      placed.push({ block, section: open.at(-1)?.id ?? "", heading });
      continue;
    }
    heading = textOf(block);
    open = open.filter(({ depth }) => depth < block.depth);
    if (isTopic(block)) {
      const parent = open.at(-1)?.id;
      const derived = nextId(heading, parent);
      const id = marked(block, idMark) ?? derived;
      sections.push({
        id,
        title: topicOf(heading),
        anchor: marked(block, anchorMark) ?? block.anchors[0] ?? "",
        ...(parent && { parent }),
      });
      open.push({ depth: block.depth, id });
    }
    for (const anchor of block.anchors) anchors.set(anchor.toLowerCase(), open.at(-1)?.id ?? "");
  }
  return {
    title: top ? textOf(top) : "",
    sections,
    placed,
    aboveTitle: top && top === headings[0] ? blocks.indexOf(top) : 0,
    sectionOfAnchor: (anchor) => anchors.get(unescape(anchor.replace(/^#/, "")).toLowerCase()),
  };
}
