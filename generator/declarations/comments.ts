import { Node, SyntaxKind, ts, type UnionTypeNode } from "ts-morph";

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
  const later = ts.getLeadingCommentRanges(text, offset) ?? [];
  const sameLine = offset === 0 ? [] : (ts.getTrailingCommentRanges(text, offset) ?? []);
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

const textAround = (node: Node): string => node.getSourceFile().getFullText();

function hasArmPerLine(type: Node | undefined): boolean {
  if (!Node.isUnionTypeNode(type)) return false;
  const [previous, last] = type.getTypeNodes().slice(-2);
  return !!previous && !!last && textAround(type).slice(previous.getEnd(), last.getStart()).includes("\n");
}

/** The comments on a declaration or a member. */
export function commentOn(node: Node): string {
  const text = textAround(node);
  const type = Node.isIndexSignatureDeclaration(node)
    ? node.getReturnTypeNode()
    : Node.isTyped(node)
      ? node.getTypeNode()
      : undefined;
  return paragraphs(
    commentBefore(text, node.getPos()),
    !hasArmPerLine(type) && commentAfter(text, node.getEnd()),
  );
}

const holders = new Set([
  SyntaxKind.ParenthesizedType,
  SyntaxKind.TypeReference,
  SyntaxKind.TupleType,
  SyntaxKind.IntersectionType,
]);

/** The comment before a type that stands in brackets or in an intersection. */
export function commentInside(node: Node): string {
  const parent = node.getParent();
  if (!parent || !holders.has(parent.getKind())) return "";
  // A union's comment is its first arm's, and an intersection's its first part's, unless that is an arm itself.
  if (Node.isUnionTypeNode(node) || Node.isIntersectionTypeNode(node)) return "";
  if (parent.getPos() === node.getPos() && Node.isUnionTypeNode(parent.getParent())) return "";
  return commentBefore(textAround(node), node.getPos());
}

/** The comment on each arm of a union: above its bar, after its bar, or closing its line. */
export function armComments(union: UnionTypeNode): string[] {
  const text = textAround(union);
  const ownLines = hasArmPerLine(union);
  const arms = union.getTypeNodes();
  return arms.map((arm, index) => {
    const bar = arms[index - 1]?.getEnd() ?? union.getPos();
    return paragraphs(
      bar !== arm.getPos() && commentBefore(text, bar),
      commentBefore(text, arm.getPos()),
      ownLines && commentAfter(text, arm.getEnd()),
    );
  });
}
