import { normalCode, ownSpans, termList, termsOfSpan } from "../../extract/prose/terms.js";
import { bothSides, otherSide, type Pair, sides } from "../change.js";
import type { Edit } from "./edits.js";

/** Tells the sentences that changed only to follow a rename, which has its own finding. */
export function echoesOf(renames: readonly Pair<string>[]): (edit: Edit) => boolean {
  const known = new Set(renames.map((names) => `${names.old} ${names.new}`));
  const piecesOf = (spans: string[]) => spans.flatMap((span) => span.match(/[\w/-]+|[^\w/-]/g) ?? []);
  return ({ old, new: next, differences }) => {
    if (known.size === 0 || !old || !next || differences.join() !== "wording") return false;
    const pair = { old, new: next };
    const spans = bothSides((side) => ownSpans(pair[side]));
    const pieces = bothSides((side) => piecesOf(spans[side].map(normalCode)));
    const follows = (piece: string, index: number) =>
      piece === pieces.new[index] || known.has(`${piece} ${pieces.new[index]}`);
    if (pieces.old.length !== pieces.new.length || !pieces.old.every(follows)) return false;
    return sides.every((side) => {
      const explained = new Set([...termList(pair[otherSide(side)]), ...spans[side].flatMap(termsOfSpan)]);
      return termList(pair[side]).every((term) => explained.has(term));
    });
  };
}
