import type { Statement } from "../../model/facts.js";
import { type Change, type Pair, sides } from "../change.js";

/** A statement that came, went or changed. At least one side is there. */
export type Edit = Partial<Pair<Statement>> & { latest: Statement; title: string };

export const kindOf = (old: unknown, next: unknown) => (old && next ? "changed" : next ? "added" : "removed");

/** What a finding about these edits is, wherever they stand and with or without their text. */
export const identityOf = (edits: readonly Edit[]): string[] =>
  edits.map((edit) => sides.map((side) => `${edit[side]?.fingerprint} ${edit[side]?.level}`).join()).sort();

export function sentencesOf(edits: readonly Edit[]): Change["sentences"] {
  const quoted = sides.map((side) => [side, edits.flatMap((edit) => edit[side]?.text ?? [])] as const);
  const known = quoted.filter(([, texts]) => texts.length > 0);
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}
