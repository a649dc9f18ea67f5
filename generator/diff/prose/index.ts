import type { Facts } from "../../model/facts.js";
import { type Change, sides } from "../change.js";
import { editsBetween } from "./edits.js";
import { introductionsOf } from "./introductions.js";
import { statementChanges } from "./statements.js";
import { diffSupport } from "./support.js";

/** What changed in the support tables and the sentences. Ids and messages never depend on a side's text. */
export function diffProse(old: Facts, next: Facts): Change[] {
  const facts = { old, new: next };
  const { edits, sectionKey } = editsBetween(facts);
  const introductions = introductionsOf(facts);
  const told = new Set(sides.flatMap((side) => [...introductions[side].values()].flat()));
  const untold = edits.filter((edit) => (edit.old && edit.new) || !told.has(edit.statement));
  return [...diffSupport(facts, sectionKey), ...statementChanges(untold, facts, sectionKey)];
}
