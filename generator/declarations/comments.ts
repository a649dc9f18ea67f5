import type { ts } from "ts-morph";
import { compiler } from "./compiler.js";

function textOf(text: string, { pos, end }: ts.CommentRange): string {
  const raw = text.slice(pos, end);
  if (raw.startsWith("//")) return raw.replace(/^\/+ ?/, "").trimEnd();
  const lines = raw.slice(2, -2).split("\n");
  return lines.map((line) => line.replace(/^\s*(?:\*+(?: |$))?/, "").trimEnd()).join("\n");
}

const join = (text: string, ranges: readonly ts.CommentRange[]): string =>
  ranges
    .map((range) => textOf(text, range))
    .join("\n")
    .trim();

/** The comments in the gap at `offset`, split by whether they close the line of the token before it. */
function commentsAt(
  text: string,
  offset: number,
): { closing: ts.CommentRange[]; opening: ts.CommentRange[] } {
  const later = compiler().getLeadingCommentRanges(text, offset) ?? [];
  const sameLine = offset === 0 ? [] : (compiler().getTrailingCommentRanges(text, offset) ?? []);
  const endOfLine = /[ \t]*(?:[\r\n}\])]|$)/y;
  endOfLine.lastIndex = sameLine.at(-1)?.end ?? 0;
  return endOfLine.test(text)
    ? { closing: sameLine, opening: later }
    : { closing: [], opening: [...sameLine, ...later] };
}

/** The comment on the token after `offset`. A plain comment above a blank line is a heading, and no part of it. */
export function commentBefore(text: string, offset: number): string {
  const { opening } = commentsAt(text, offset);
  const blankLine = /[ \t\r]*\n[ \t\r]*\n/y;
  const lastHeading = opening.findLastIndex(({ pos, end }, index) => {
    blankLine.lastIndex = end;
    return blankLine.test(text) && !(index === opening.length - 1 && text.startsWith("/**", pos));
  });
  return join(text, opening.slice(lastHeading + 1));
}

/** The comment that closes the line on which a node ends at `offset`. */
function commentAfter(text: string, offset: number): string {
  const separated = /[;,]/.test(text.charAt(offset));
  return join(text, commentsAt(text, separated ? offset + 1 : offset).closing);
}

const paragraphs = (...texts: (string | false)[]): string => texts.filter(Boolean).join("\n\n");

function hasArmPerLine(type: ts.TypeNode | undefined, file: ts.SourceFile): boolean {
  if (!type || !compiler().isUnionTypeNode(type)) return false;
  const [previous, last] = type.types.slice(-2);
  return !!previous && !!last && file.text.slice(previous.end, last.getStart(file)).includes("\n");
}

/** The comments on a declaration or a member whose type is `type`. */
export function commentOn(node: ts.Node, type: ts.TypeNode | undefined, file: ts.SourceFile): string {
  const after = !hasArmPerLine(type, file) && commentAfter(file.text, node.end);
  return paragraphs(commentBefore(file.text, node.pos), after);
}

/** The comment on each arm of a union: above its bar, after its bar, or closing its line. */
export function armComments(union: ts.UnionTypeNode, file: ts.SourceFile): string[] {
  const ownLines = hasArmPerLine(union, file);
  return union.types.map((arm, index) => {
    const bar = union.types[index - 1]?.end ?? union.pos;
    return paragraphs(
      bar !== arm.pos && commentBefore(file.text, bar),
      commentBefore(file.text, arm.pos),
      ownLines && commentAfter(file.text, arm.end),
    );
  });
}
