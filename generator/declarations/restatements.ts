/** What to do when one name is declared twice. */
import { Node } from "ts-morph";
import type { Written } from "./blocks.js";
import { commentBefore } from "./comments.js";

function membersOf({ node }: Written): Node[] | undefined {
  if (Node.isInterfaceDeclaration(node)) return node.getMembers();
  const type = Node.isTypeAliasDeclaration(node) ? node.getTypeNode() : undefined;
  return Node.isTypeLiteral(type) ? type.getMembers() : undefined;
}

const keysOf = (written: Written): string[] | undefined =>
  membersOf(written)?.map((member) => (Node.isPropertySignature(member) ? member.getName() : "[]"));

/** Whether the comment on a declaration, or the line that introduces its block, starts with `label`. */
function isLabelled({ node, parsed }: Written, label: RegExp): boolean {
  const opensBlock = parsed.declarations[0]?.node === node;
  const trivia = parsed.text.slice(node.getPos(), node.getStart());
  const captions = [trivia, commentBefore(parsed.text, node.getPos()), opensBlock && parsed.block.caption];
  return captions.some((caption) => caption && label.test(caption));
}

/** Whether `again` takes the place of `first`: it is the "after" of a "before", or it has the same fields and more. */
export function supersedes(again: Written, first: Written): boolean {
  const before = /^\W*(?:before|old|previous(?:ly)?|current(?:ly)?)\s*(?:[:.(*\n]|$)/i;
  const after = /^\W*(?:after|new|proposed)\s*(?:[:.(*\n]|$)/i;
  if (again.broken || first.broken) return !again.broken;
  if (isLabelled(again, before)) return false;
  if (isLabelled(first, before) || isLabelled(again, after)) return true;
  const [old, fresh] = [keysOf(first), new Set(keysOf(again))];
  return old !== undefined && fresh.size > old.length && old.every((key) => fresh.has(key));
}

/** As in TypeScript, interfaces of one name in one block add up, unless they would clash. */
export function mergesWith(again: Written, first: Written): boolean {
  const both = [again, first];
  if (again.parsed !== first.parsed || both.some((it) => it.broken || !Node.isInterfaceDeclaration(it.node)))
    return false;
  const taken = new Set(keysOf(first));
  const labelled = both.some((it) => isLabelled(it, /^\W*(?:before|after)\b/i));
  return !labelled && !keysOf(again)?.some((key) => taken.has(key));
}

/** The tokens of a declaration, less its layout and its `export`. */
const codeOf = ({ node }: Written): string =>
  node
    .print({ removeComments: true })
    .replace(/^(?:export |declare )+/, "")
    .replace(/\s+/g, "");

export const saysTheSame = (again: Written, first: Written): boolean => codeOf(again) === codeOf(first);
