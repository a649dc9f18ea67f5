import type { PhrasingContent } from "mdast";
import type { Inline } from "./document.js";

const invisible = /[\u00AD\u200B\u2060\uFEFF\uFFFC]|\{\/\*[^{}]*\*\/\}/g;

/** Flattens phrasing to runs of text and code, joining the runs that only emphasis kept apart. */
export function inlinesOf(nodes: readonly PhrasingContent[], targets: ReadonlyMap<string, string>): Inline[] {
  const inlines: Inline[] = [];
  /** What the raw HTML tags that are open make of the text between them. */
  const open: { code?: boolean; href?: string } = {};

  function add(kind: Inline["kind"], value: string, href = open.href): void {
    const last = inlines.at(-1);
    if (kind === "text" && last?.kind === "text" && last.href === href) last.value += value;
    else inlines.push(href === undefined ? { kind, value } : { kind, value, href });
  }

  function addTag(html: string, href?: string): void {
    const [, closing, name] = /^<(\/?)(\w+)/.exec(html.toLowerCase()) ?? [];
    if (name === "code") open.code = !closing;
    else if (name === "a") open.href = /\shref=["']?([^\s"'>]+)/.exec(html)?.[1];
    else if (/^(?:br|p|li|div|summary)$/.test(name ?? "")) add("text", " ", href);
  }

  function visit(node: PhrasingContent, href?: string): void {
    if (node.type === "text") add(open.code ? "code" : "text", node.value, href);
    else if (node.type === "inlineCode") add("code", node.value, href);
    else if (node.type === "break") add("text", " ", href);
    else if (node.type === "html") addTag(node.value, href);
    else if ("children" in node) {
      const reference = node.type === "linkReference" ? targets.get(node.identifier) : href;
      for (const child of node.children) visit(child, node.type === "link" ? node.url : reference);
    }
  }

  for (const node of nodes) visit(node);
  for (const inline of inlines) {
    const visible = inline.kind === "text" ? inline.value.replace(invisible, "") : inline.value;
    inline.value = visible.replace(/\s+/g, " ").normalize();
  }
  return inlines;
}
