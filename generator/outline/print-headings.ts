import Slugger from "github-slugger";
import type { Heading, PhrasingContent } from "mdast";
import { anchorMark, idMark, sectionIds } from "../extract/outline.js";
import { isGeneric } from "../extract/prose/headings.js";
import type { Facts } from "../model/facts.js";
import { Topics } from "../model/topics.js";

const mark = (name: string): PhrasingContent => ({ type: "html", value: `<a id="${encodeURI(name)}"></a>` });

/** By section id, with the title under "": the heading, and the fragment that links to it in the outline. */
export function headingsOf({ title, sections }: Facts) {
  const slugger = new Slugger();
  const topics = new Topics(sections);
  const headings = new Map<string, Heading[]>();
  const slugs = new Map<string, string>();
  if (title) {
    slugger.slug(title);
    headings.set("", [{ type: "heading", depth: 1, children: [{ type: "text", value: title }] }]);
  }
  const idOf = sectionIds(sections.map((section) => section.title));
  for (const { id, title, anchor, parent } of sections) {
    const slug = slugger.slug(title);
    const children: PhrasingContent[] = [
      { type: isGeneric(title) ? "inlineCode" : "text", value: title },
      // A section keeps the id that supplements know it by, and the anchor that it has upstream.
      ...(idOf(title, parent) === id ? [] : [mark(idMark + id)]),
      ...(slug === anchor ? [] : [mark(anchorMark + anchor)]),
    ];
    const depth = Math.min(topics.lineage(id).length + 1, 6) as Heading["depth"];
    headings.set(id, [{ type: "heading", depth, children }]);
    slugs.set(id, slug);
  }
  return { headings, slugs };
}
