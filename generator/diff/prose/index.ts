import type { Facts } from "../../model/facts.js";
import type { Change } from "../change.js";
import { editsBetween } from "./edits.js";
import { statementChanges } from "./statements.js";
import { diffSupport } from "./support.js";

/** What changed in the support tables and the sentences. Ids and messages never depend on a side's text. */
export function diffProse(old: Facts, next: Facts): Change[] {
  const facts = { old, new: next };
  const { edits, sectionKey } = editsBetween(facts);
  return [...diffSupport(facts, sectionKey), ...statementChanges(edits, facts, sectionKey)];
}
