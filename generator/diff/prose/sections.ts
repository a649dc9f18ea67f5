import { distinct } from "../../collections.js";
import { termList } from "../../extract/prose/similarity.js";
import type { Statement } from "../../model/facts.js";
import { bothSides, type Change, changeId } from "../change.js";
import { code, counted, listed, sentence } from "../wording.js";
import { type Edit, identityOf, kindOf, sentencesOf } from "./edit.js";

const wordsOf = (statements: readonly Statement[]): string =>
  JSON.stringify([
    distinct(statements.flatMap(termList)).sort(),
    distinct(statements.flatMap(({ spans }) => spans)),
    statements.flatMap(({ numbers }) => numbers),
  ]);

/** The finding for one section's changes that have no keyword, unless its sentences were only split or joined. */
export function sectionFinding(edits: readonly Edit[], isNew: boolean): Change[] {
  const [first] = edits;
  const statements = bothSides((side) => edits.flatMap((edit) => edit[side] ?? []));
  const resplit =
    statements.old.length !== statements.new.length && wordsOf(statements.old) === wordsOf(statements.new);
  if (!first || resplit) return [];

  const count = (kind: string) => edits.filter((edit) => kindOf(edit.old, edit.new) === kind).length;
  const tally = ["changed", "added", "removed"].flatMap((kind) =>
    count(kind) > 0 ? `${counted(count(kind), "sentence")} ${kind}` : [],
  );
  const spans = distinct(
    [...statements.new, ...statements.old].flatMap((statement) => statement.spans),
  ).sort();
  const about =
    spans.length > 0
      ? `, about ${listed(
          spans.map((span) => code(span)),
          "and",
          5,
        )}`
      : "";
  const kind = kindOf(statements.old.length, statements.new.length);
  return [
    {
      id: changeId("behaviour", kind, ...identityOf(edits)),
      kind,
      area: "behaviour",
      subject: first.title,
      severity: "review",
      breaks: [],
      message: `${isNew ? "New section. " : ""}${sentence(listed(tally) + about)}`,
      section: first.title,
      sentences: sentencesOf(edits),
      at: (statements.new[0] ?? first.latest).at,
    },
  ];
}
