import { type DefaultTreeAdapterTypes as Tree, parse } from "parse5";
import { cssLoads } from "./css-loads.js";
import { type Element, elementLoads } from "./element-loads.js";
import type { Load } from "./load.js";
import { scriptLoads } from "./script-loads.js";

/** What an App's document holds, found without running it or fetching anything. */
export interface Scan {
  readonly loads: Load[];
  /** The code of each inline script that runs. */
  readonly scripts: string[];
  readonly importMaps: string[];
  /** The address of its `<base>`. */
  base?: string | undefined;
}

const scriptType = /^(?:|module|(?:text|application)\/(?:x-)?(?:java|ecma)script)$/;

const textOf = ({ childNodes }: Tree.Element): string =>
  childNodes.map((child) => ("value" in child ? child.value : "")).join("");

function* loadsOf(node: Tree.Element, element: Element, scan: Scan): Generator<Load> {
  const { name, attributes } = element;
  const type = attributes.get("type")?.trim().toLowerCase() ?? "";
  if (name === "script") {
    if (type === "importmap") scan.importMaps.push(textOf(node));
    if (!scriptType.test(type) || (attributes.has("nomodule") && type !== "module")) return;
    if (!attributes.has("src")) {
      scan.scripts.push(textOf(node));
      yield* scriptLoads(textOf(node));
    }
  }
  if (name === "base") scan.base ??= attributes.get("href");
  if (name === "style" && ["", "text/css"].includes(type)) yield* cssLoads(textOf(node));
  const style = attributes.get("style");
  if (style) yield* cssLoads(style);
  yield* elementLoads(element);
}

function childrenOf(node: Tree.Element, { name, attributes }: Element): Tree.ChildNode[] {
  // Such a frame has its parent's policy.
  if (name === "iframe") return parse(attributes.get("srcdoc") ?? "").childNodes;
  // Any other template stays inert until a script uses it.
  if ("content" in node && attributes.has("shadowrootmode"))
    return (node as Tree.Template).content.childNodes;
  return node.childNodes;
}

export function scanDocument(html: string): Scan {
  const scan: Scan = { loads: [], scripts: [], importMaps: [] };
  // A stack of our own, since a document may nest deeper than calls can.
  const waiting = parse(html).childNodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!("attrs" in node)) continue;
    const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
    const element = { name: node.tagName, parent: node.parentNode?.nodeName ?? "", attributes };
    for (const load of loadsOf(node, element, scan)) if (load.address.trim()) scan.loads.push(load);
    for (const child of childrenOf(node, element).toReversed()) waiting.push(child);
  }
  return scan;
}
