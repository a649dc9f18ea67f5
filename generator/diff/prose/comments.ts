import { commentTexts } from "../../extract/prose/comments.js";
import { termList, termOfWord } from "../../extract/prose/terms.js";
import type { Comment, NamedType } from "../../model/facts.js";
import { code } from "../../text/wording.js";
import { bothSides, type Change, changeId, otherSide, type Pair, sides } from "../change.js";
import { match } from "../matching.js";
import { keyStep } from "../schema/edit.js";

/** Words that bind or bound. */
const telling = new Set(
  "must should not only most least unique ignored inclusive exclusive".split(" ").map(termOfWord),
);

/** Comments are reworded more freely than prose. One counts if a telling word came or went, or one word took another's place. */
function changesMeaning(pair: Pair<Comment | undefined>): boolean {
  const terms = bothSides((side) => termList(pair[side] ?? { terms: "" }));
  const only = bothSides((side) => terms[side].filter((term) => !terms[otherSide(side)].includes(term)));
  return (
    sides.some((side) => only[side].some((term) => telling.has(term))) ||
    sides.every((side) => only[side].length === 1)
  );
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
  const moved = new Set(
    found.some(({ kind }) => kind === "renamed") ? rest.old.map(({ terms }) => terms) : [],
  );
  const isExplained = (subject: string) => changed.some((above) => subject.startsWith(above));
  const edits: Pair<Comment | undefined>[] = [
    ...pairs.filter((pair) => !changed.includes(keyOf(pair.new))),
    ...rest.old.filter((old) => !isExplained(keyOf(old))).map((old) => ({ old, new: undefined })),
    ...rest.new
      .filter((next) => !isExplained(keyOf(next)) && !moved.has(next.terms))
      .map((next) => ({ old: undefined, new: next })),
  ];
  const meant = edits.filter(changesMeaning);
  if (meant.length === 0) return [];
  const texts = bothSides(
    (side) => new Map(commentTexts(types[side].schema).map((one) => [keyOf(one), one.text])),
  );
  return meant.map((pair): Change => {
    const subject = keyOf(pair.new ?? pair.old ?? { path: [] });
    const kind = pair.old ? (pair.new ? "changed" : "removed") : "added";
    const quoted = sides.flatMap((side) => {
      const text = texts[side].get(subject);
      return text === undefined ? [] : [[side, [text]] as const];
    });
    return {
      id: changeId("behaviour", kind, subject, ...sides.map((side) => pair[side]?.terms ?? "")),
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
