import { type DefaultTreeAdapterTypes as Tree, parse } from "parse5";

export type Element = Tree.Element;

export interface Edit {
  readonly startOffset: number;
  readonly endOffset: number;
  readonly text: string;
}

const elementsIn = (node: Tree.ParentNode): Element[] =>
  node.childNodes.flatMap((child) => ("tagName" in child ? [child, ...elementsIn(child)] : []));

export const attributeOf = (element: Element, wanted: string): string | undefined =>
  element.attrs.find(({ name }) => name === wanted)?.value;

export const attributeText = (name: string, value: string): string =>
  `${name}="${value.replaceAll("&", "&amp;").replaceAll('"', "&quot;")}"`;

/** Changes only what the edits cover. Printing the tree anew would mend markup that a host refuses. */
export function editElements(html: string, editsOf: (element: Element) => Edit[]): string {
  return elementsIn(parse(html, { sourceCodeLocationInfo: true }))
    .flatMap(editsOf)
    .sort((a, b) => b.startOffset - a.startOffset)
    .reduce(
      (edited, edit) => edited.slice(0, edit.startOffset) + edit.text + edited.slice(edit.endOffset),
      html,
    );
}
