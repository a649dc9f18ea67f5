// The draft is an editable element that the browser owns: text, with chips that are deleted whole.
import { render } from "preact";
import type { DraftChip, DraftEdit } from "../../protocol/state.js";
import { Chip } from "../parts/chip.js";

type Part = DraftEdit["parts"][number];

/** An `@` and the word after it, up to the caret. */
export interface TypedMention {
  readonly node: Text;
  readonly start: number;
  readonly query: string;
}

function nodeOf(editor: HTMLElement, item: DraftChip): Node {
  if (item.isText) return new Text(item.label);
  const holder = document.createElement("span");
  holder.contentEditable = "false";
  holder.dataset.id = item.id;
  function remove(): void {
    holder.remove();
    editor.focus();
    editor.dispatchEvent(new Event("input"));
  }
  render(<Chip chip={item} onRemove={remove} />, holder);
  return holder;
}

function piecesOf(node: Node): Part[] {
  if (node instanceof Text) return [node.data];
  if (node instanceof HTMLBRElement) return ["\n"];
  const id = node instanceof HTMLElement ? node.dataset.id : undefined;
  return id === undefined ? [...node.childNodes].flatMap(piecesOf) : [{ id }];
}

/** The draft in order, with neighbouring text joined. */
export function partsOf(editor: HTMLElement): Part[] {
  const parts: Part[] = [];
  for (const piece of piecesOf(editor)) {
    const last = parts.at(-1);
    if (typeof piece === "string" && typeof last === "string") parts[parts.length - 1] = last + piece;
    else parts.push(piece);
  }
  const last = parts.at(-1);
  // A browser ends an open line with a line break of its own.
  if (typeof last === "string") parts[parts.length - 1] = last.replace(/\n$/, "");
  return parts.filter((part) => part !== "");
}

/** Adds to the end. Two texts don't run into one word. */
export function append(editor: HTMLElement, item: DraftChip): void {
  const last = partsOf(editor).at(-1);
  if (last === undefined) editor.replaceChildren();
  const needsSpace = typeof last === "string" && item.isText && /\S$/.test(last) && /^\S/.test(item.label);
  editor.append(...(needsSpace ? [" "] : []), nodeOf(editor, item));
}

export function mentionAtCaret(editor: HTMLElement): TypedMention | undefined {
  const { focusNode: node, focusOffset = 0, isCollapsed } = getSelection() ?? {};
  if (!isCollapsed || !(node instanceof Text) || !editor.contains(node)) return undefined;
  const match = /(?<=^|[\s(])@([^\s@]*)$/.exec(node.data.slice(0, focusOffset));
  return match ? { node, start: match.index, query: match[1] ?? "" } : undefined;
}

/** Puts the chip in the place of what was typed for it, and the caret after it. */
export function completeMention(
  editor: HTMLElement,
  { node, start, query }: TypedMention,
  item: DraftChip,
): void {
  const rest = node.splitText(start);
  rest.deleteData(0, query.length + 1);
  if (!/^[ .,;:!?)]/.test(rest.data)) rest.insertData(0, " ");
  rest.before(nodeOf(editor, item));
  editor.focus();
  getSelection()?.collapse(rest, rest.data.startsWith(" ") ? 1 : 0);
}
