import { releasedTerms } from "../../extract/prose/released-terms.js";
import type { Comment, NamedType } from "../../model/facts.js";
import { code } from "../../text/wording.js";
import { bothSides, type Change, changeId, type Pair, sides } from "../change.js";
import { match } from "../matching.js";
import { keyStep } from "../schema/edit.js";

type CommentEdit = Pair<Comment | undefined>;

/** What each side says, in a form that both have. A side with no comment says "". */
function contentsOf(edit: CommentEdit): Pair<string> | undefined {
  return [releasedTerms, ({ fingerprint }: Comment) => fingerprint]
    .map((contentOf) => bothSides((side) => (edit[side] ? contentOf(edit[side]) : "")))
    .find((pair): pair is Pair<string> => pair.old !== undefined && pair.new !== undefined);
}

function differs(edit: CommentEdit): boolean {
  const contents = contentsOf(edit);
  return contents !== undefined && contents.old !== contents.new;
}

/** The comments of a type that say something else now, where no change in `found` already points. */
export function diffComments(types: Pair<NamedType>, found: readonly Change[]): Change[] {
  const keyOf = ({ path }: { path: string[] }) => types.new.name + path.map(keyStep).join("");
  const changed = found.map(({ subject }) => subject.replace(/\[[*\d]*\]/g, ""));
  const { pairs, rest } = match(
    bothSides((side) => types[side].comments ?? []),
    keyOf,
  );
  // A comment comes and goes with its field, or moves with it into another type.
  const movable = found.some(({ kind }) => kind === "renamed") ? rest.old : [];
  const isExplained = (subject: string) => changed.some((above) => subject.startsWith(above));
  const edits: CommentEdit[] = [
    ...pairs.filter((pair) => !changed.includes(keyOf(pair.new))),
    ...rest.old.filter((old) => !isExplained(keyOf(old))).map((old) => ({ old, new: undefined })),
    ...rest.new
      .filter((next) => !isExplained(keyOf(next)) && movable.every((old) => differs({ old, new: next })))
      .map((next) => ({ old: undefined, new: next })),
  ];
  return edits.filter(differs).map((edit): Change => {
    const subject = keyOf(edit.new ?? edit.old ?? { path: [] });
    const kind = edit.old ? (edit.new ? "changed" : "removed") : "added";
    const quoted = sides.flatMap((side) => (edit[side]?.text ? [[side, [edit[side].text]]] : []));
    return {
      id: changeId("behaviour", kind, subject, ...sides.map((side) => contentsOf(edit)?.[side] ?? "")),
      kind,
      area: "behaviour",
      subject,
      severity: "review",
      breaks: [],
      message: `The comment on ${code(subject)} ${{ changed: "changed", removed: "is gone", added: "is new" }[kind]}.`,
      sentences: Object.fromEntries(quoted),
    };
  });
}
