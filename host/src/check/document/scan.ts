import { parse, type DefaultTreeAdapterTypes as Tree } from "parse5";
import type { Directives } from "../../core/csp.js";
import { cssLoads } from "./css-loads.js";
import { type Element, elementLoads } from "./element-loads.js";
import type { Load } from "./load.js";
import { blocksScript, parsePolicy } from "./own-policy.js";
import { scriptLoads } from "./script-loads.js";

export interface InlineScript {
  readonly code: string;
  readonly isModule: boolean;
}

/** What an App's document holds, found without running it or fetching anything. */
export interface Scan {
  readonly loads: Load[];
  /** Each inline script that a browser would try to run. */
  readonly scripts: InlineScript[];
  readonly syntaxErrors: string[];
  /** The policies in its own `<meta>` elements, and the scripts that they block. */
  readonly policies: Directives[];
  readonly selfBlocked: string[];
  readonly importMaps: string[];
  /** The address of its `<base>`. */
  base?: string | undefined;
  /** An event handler in an attribute counts. */
  hasScript?: boolean;
  hasStyle?: boolean;
  /** Whether it has text, or an element that shows by itself. */
  hasContent?: boolean;
}

const scriptType = /^(?:|module|(?:text|application)\/(?:x-)?(?:java|ecma)script)$/;

const selfDrawing = new Set(
  "img svg video audio input button select textarea hr li progress meter".split(" "),
);
const textHiding = new Set("script style title noscript noframes noembed iframe".split(" "));

const textOf = ({ childNodes }: Tree.Element): string =>
  childNodes.map((child) => ("value" in child ? child.value : "")).join("");

function noteScript(node: Tree.Element, address: string | undefined, isModule: boolean, scan: Scan): void {
  scan.hasScript = true;
  if (address === undefined) scan.scripts.push({ code: textOf(node), isModule });
  if (scan.policies.some((policy) => blocksScript(policy, address)))
    scan.selfBlocked.push(address === undefined ? "an inline script" : JSON.stringify(address.slice(0, 150)));
}

function noteElement(node: Tree.Element, { name, attributes }: Element, scan: Scan): void {
  scan.hasScript ||= node.attrs.some((attribute) => attribute.name.startsWith("on"));
  scan.hasStyle ||= name === "style" || attributes.has("style");
  scan.hasContent ||= selfDrawing.has(name) || (!textHiding.has(name) && textOf(node).trim() !== "");
  // Such text has no element of its own around it.
  scan.hasContent ||= attributes.has("shadowrootmode");
}

/** Only the top document's head can set a policy for all of it. */
function policiesIn(node: Tree.Element, { name, attributes }: Element, top: Tree.Document): Directives[] {
  const isPolicy =
    name === "meta" && attributes.get("http-equiv")?.toLowerCase() === "content-security-policy";
  const head = node.parentNode;
  const holds =
    isPolicy && head?.nodeName === "head" && top.childNodes.some((root) => root === head.parentNode);
  return holds ? [parsePolicy(attributes.get("content") ?? "")] : [];
}

function* loadsOf(node: Tree.Element, element: Element, scan: Scan): Generator<Load> {
  const { name, attributes } = element;
  const type = attributes.get("type")?.trim().toLowerCase() ?? "";
  if (name === "script") {
    if (type === "importmap") scan.importMaps.push(textOf(node));
    if (!scriptType.test(type) || (attributes.has("nomodule") && type !== "module")) return;
    const address = attributes.get("src") ?? attributes.get("href");
    if ((address ?? textOf(node)).trim()) noteScript(node, address, type === "module", scan);
    if (address === undefined) yield* scriptLoads(textOf(node));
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
  const scan: Scan = {
    loads: [],
    scripts: [],
    syntaxErrors: [],
    policies: [],
    selfBlocked: [],
    importMaps: [],
  };
  const top = parse(html);
  // A stack of our own, since a document may nest deeper than calls can.
  const waiting = top.childNodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!("attrs" in node)) continue;
    const attributes = new Map(node.attrs.map(({ name, value }) => [name, value]));
    const element = { name: node.tagName, parent: node.parentNode?.nodeName ?? "", attributes };
    noteElement(node, element, scan);
    scan.policies.push(...policiesIn(node, element, top));
    for (const load of loadsOf(node, element, scan)) if (load.address.trim()) scan.loads.push(load);
    for (const child of childrenOf(node, element).toReversed()) waiting.push(child);
  }
  return scan;
}
