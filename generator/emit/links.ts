import type { Model } from "../model/model.js";

/** Gives the address of a section of the published document, when the document has one. */
export function sectionLinks({ link, sections }: Model): (section: string) => string | undefined {
  const anchors = new Map(sections.map(({ id, anchor }) => [id, anchor]));
  return (section) => {
    const anchor = anchors.get(section);
    return link && anchor ? `${link}#${encodeURIComponent(anchor)}` : link;
  };
}
