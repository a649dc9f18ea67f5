import type { SectionKey } from "../../extract/prose/section-matching.js";
import { matchStatements } from "../../extract/statement-matching.js";
import type { Facts, Statement } from "../../model/facts.js";
import type { Pair } from "../change.js";
import { type Difference, differencesOf } from "./differences.js";

/** A statement that came, went or changed. */
export interface Edit extends Partial<Pair<Statement>> {
  /** The newer of the two. */
  statement: Statement;
  differences: Difference[];
}

/** Above the first section a document introduces itself, and only a sentence with a fact in it counts. */
function isIntroduction(statement: Statement | undefined, { sections }: Facts): boolean {
  if (!statement) return true;
  const { section, level, actor, spans, numbers, platforms, deprecation } = statement;
  const hasFact = level ?? actor ?? platforms ?? deprecation ?? spans[0] ?? numbers[0];
  return section === "" && sections.length > 0 && !hasFact;
}

/** The edits between two versions, in the order of the new one, and then of the old for what is gone. */
export function editsBetween(facts: Pair<Facts>): { edits: Edit[]; sectionKey: SectionKey } {
  const { pairs, removed, sectionKey } = matchStatements(facts.old.statements, facts.new.statements);
  const before = new Map(pairs.map(([old, next]) => [next, old]));
  const edits = [
    ...facts.new.statements.flatMap((statement): Edit[] => {
      const old = before.get(statement);
      if (!old) return [{ new: statement, statement, differences: [] }];
      const differences = differencesOf(old, statement, sectionKey(old.section, 0) !== statement.section);
      return differences.length > 0 ? [{ old, new: statement, statement, differences }] : [];
    }),
    ...removed.map((statement): Edit => ({ old: statement, statement, differences: [] })),
  ];
  const remaining = edits.filter(
    (edit) => !isIntroduction(edit.old, facts.old) || !isIntroduction(edit.new, facts.new),
  );
  return { edits: remaining, sectionKey };
}
