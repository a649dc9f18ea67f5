import type { DraftBackup, DraftOptions, SetAside, Snapshot } from "./draft-types.js";

/** A draft apart from its reads and writes. Each function here gives the next one, and drops no unsaved text. */
export interface Edits {
  readonly text: string;
  /** What `text` was made from. A backup knows only its version. */
  readonly base: Omit<Snapshot, "text"> & { text?: string };
  readonly conflict?: Snapshot | undefined;
  readonly setAside: readonly SetAside[];
}

export const isDirty = ({ text, base, conflict }: Edits): boolean =>
  conflict !== undefined || text !== base.text;

/** The newest stored version that is known. Only a draft with a conflict can lack its base's text. */
const stored = ({ base, conflict }: Edits) => conflict ?? (base as Snapshot);

const adding = (list: readonly SetAside[], ...entries: readonly SetAside[]): SetAside[] => [
  ...list.filter(({ text }) => !entries.some((entry) => entry.text === text)),
  ...entries,
];

/** Puts `text` in place of the user's, which is set aside unless it is stored. */
export function replaceText(edits: Edits, text: string): Edits {
  const unsaved = edits.text !== text && edits.text !== stored(edits).text;
  const setAside = unsaved ? adding(edits.setAside, { text: edits.text, from: "mine" }) : edits.setAside;
  return { ...edits, text, setAside };
}

/** Takes in what is stored now. */
export function receive(edits: Edits, theirs: Snapshot, merge?: DraftOptions["merge"]): Edits {
  const { text: mine, base } = edits;
  const based = (text: string): Edits => ({ ...edits, text, base: theirs, conflict: undefined });
  if (theirs.text === base.text || theirs.text === mine) return based(mine);
  if (!isDirty(edits)) return based(theirs.text);
  const merged =
    base.text === undefined ? undefined : merge?.({ base: base.text, mine, theirs: theirs.text });
  return merged === undefined ? { ...edits, conflict: theirs } : based(merged);
}

export function takeTheirs(edits: Edits): Edits {
  const base = stored(edits);
  return { ...replaceText(edits, base.text), base, conflict: undefined };
}

export function keepMine(edits: Edits): Edits {
  const { conflict, text } = edits;
  if (!conflict) return edits;
  const theirs: SetAside[] = conflict.text === text ? [] : [{ text: conflict.text, from: "theirs" }];
  return { text, base: conflict, setAside: adding(edits.setAside, ...theirs) };
}

export const dismiss = (edits: Edits, entry: SetAside): Edits => ({
  ...edits,
  setAside: edits.setAside.filter(({ text }) => text !== entry.text),
});

/** Edits that were made from another version than the stored one are in conflict with it. */
export function restore(current: Edits, { edits, setAside }: DraftBackup): Edits {
  const kept = { ...current, setAside: adding(current.setAside, ...setAside) };
  const latest = stored(current);
  if (!edits || edits.text === latest.text) return kept;
  const restored = replaceText(kept, edits.text);
  return edits.version !== undefined && edits.version === latest.version
    ? { ...restored, base: latest, conflict: undefined }
    : { ...restored, base: { version: edits.version, writable: latest.writable }, conflict: latest };
}

export function backupOf(edits: Edits): DraftBackup | undefined {
  const { text, base, setAside } = edits;
  if (isDirty(edits)) return { edits: { text, version: base.version }, setAside };
  return setAside.length > 0 ? { setAside } : undefined;
}

/** For a backup that could be read only after the editing began. */
export function setBackupAside(current: Edits, backup: DraftBackup | undefined): Edits {
  const text = backup?.edits?.text;
  const mine: SetAside[] = text === undefined ? [] : [{ text, from: "mine" }];
  return { ...current, setAside: adding(current.setAside, ...(backup?.setAside ?? []), ...mine) };
}

export const isSameBackup = (a: DraftBackup | undefined, b: DraftBackup | undefined): boolean =>
  a?.edits?.text === b?.edits?.text &&
  a?.edits?.version === b?.edits?.version &&
  a?.setAside.length === b?.setAside.length &&
  (a?.setAside ?? []).every(({ text }, index) => text === b?.setAside[index]?.text);
