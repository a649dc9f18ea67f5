import type { AtRule, Declaration } from "postcss";
import parse from "postcss-safe-parser";
import parseValue, { type Node } from "postcss-value-parser";
import type { Load } from "./load.js";

const isFunction = (node: Node, name: RegExp) => node.type === "function" && name.test(node.value);

/** The address in a string or a `url()`. */
function addressOf(node: Node | undefined): string | undefined {
  if (node?.type === "function") return isFunction(node, /^url$/i) ? node.nodes[0]?.value : undefined;
  return node?.type === "string" ? node.value : undefined;
}

function importLoads({ name, params }: AtRule, isLate: boolean): Load[] {
  const address = /^import$/i.test(name) ? addressOf(parseValue(params).nodes[0]) : undefined;
  return address === undefined ? [] : [{ kind: "style", address, source: "@import", isOptional: isLate }];
}

function declarationLoads({ value, parent }: Declaration): Load[] {
  const addresses: (string | undefined)[] = [];
  parseValue(value).walk((node) => {
    if (isFunction(node, /^url$/i)) addresses.push(addressOf(node));
    else if (node.type === "function" && isFunction(node, /image-set$/i))
      addresses.push(...node.nodes.filter(({ type }) => type === "string").map(addressOf));
  });
  const isFont = parent?.type === "atrule" && /^font-face$/i.test(parent.name);
  const [kind, source] = isFont ? (["font", "@font-face"] as const) : (["image", "CSS"] as const);
  // A fragment names an element of the document itself.
  return addresses.flatMap((address) =>
    address && !address.startsWith("#") ? [{ kind, address, source }] : [],
  );
}

/** What a style sheet or a `style` attribute loads. */
export function cssLoads(css: string): Load[] {
  const loads: Load[][] = [];
  // A browser ignores an @import that follows a rule.
  let isLate = false;
  // With a map, the parser would read the file that a comment names.
  parse(css, { map: false }).walk((node) => {
    isLate ||= "nodes" in node && node.nodes !== undefined;
    if (node.type === "atrule") loads.push(importLoads(node, isLate));
    else if (node.type === "decl" && node.value.includes("(")) loads.push(declarationLoads(node));
  });
  return loads.flat();
}
