import type { Facts } from "../../model/facts.js";
import { type Change, type Pair, sides } from "../change.js";
import { echoesOf } from "./echoes.js";
import { editsBetween } from "./edits.js";
import { introductionsOf } from "./introductions.js";
import { statementChanges } from "./statements.js";
import { diffSupport } from "./support.js";

/** What changed in the support tables and the sentences. */
export function diffProse(old: Facts, next: Facts, renames: readonly Pair<string>[] = []): Change[] {
  const facts = { old, new: next };
  const { edits, sectionKey } = editsBetween(facts);
  const introductions = introductionsOf(facts);
  const told = new Set(sides.flatMap((side) => [...introductions[side].values()].flat()));
  const isEcho = echoesOf(renames);
  const untold = edits.filter((edit) => !(edit.old && edit.new ? isEcho(edit) : told.has(edit.statement)));
  return [...diffSupport(facts, sectionKey), ...statementChanges(untold, facts, sectionKey)];
}
