import type { Pair } from "../change.js";
import type { Edit } from "./edits.js";

/** Tells the sentences that changed only to follow a rename, which has its own finding. */
export function echoesOf(renames: readonly Pair<string>[]): (edit: Edit) => boolean {
  const known = new Set(renames.map((names) => `${names.old} ${names.new}`));
  const piecesOf = (text: string) => text.match(/[\w/-]+|[^\w/-]/g) ?? [];
  return ({ old, new: next, differences }) => {
    if (known.size === 0 || !old?.text || !next?.text || differences.join() !== "wording") return false;
    const [before, after] = [piecesOf(old.text), piecesOf(next.text)];
    const follows = (piece: string, index: number) =>
      piece === after[index] || known.has(`${piece} ${after[index]}`);
    return before.length === after.length && before.every(follows);
  };
}
