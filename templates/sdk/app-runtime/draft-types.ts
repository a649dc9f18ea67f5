/** One version of a stored text. */
export interface Snapshot {
  text: string;
  /** An ETag or the like, which changes with the text. */
  version: string | undefined;
  writable: boolean;
}

/** Where a text is kept: the opened file, or tools of the app's server. */
export interface DraftStorage {
  read(): Promise<Snapshot>;
  /** Writes only over `version`, and otherwise resolves to `"conflict"`. Any other failure rejects. */
  write(text: string, version: string | undefined): Promise<Pick<Snapshot, "version"> | "conflict">;
  /** Calls the listener with each new version. Resolves to the function that stops it. */
  watch?(listener: (snapshot: Snapshot) => void): Promise<() => unknown>;
}

/** A text that was replaced before it was saved, or by a save. */
export interface SetAside {
  text: string;
  from: "mine" | "theirs";
}

/** All that closing the page would lose. It is plain JSON. */
export interface DraftBackup {
  /** The unsaved text, and the version that it was made from. */
  edits?: { text: string; version?: string | undefined };
  setAside: readonly SetAside[];
}

export interface DraftOptions {
  /** Joins two sets of edits to `base`, or returns `undefined` to leave the conflict to the user. */
  merge?: (versions: { base: string; mine: string; theirs: string }) => string | undefined;
  /** Keeps unsaved work across a reload. `save` gets each change, one call at a time, and `undefined` when none is left. */
  backup?: {
    load(): DraftBackup | undefined | Promise<DraftBackup | undefined>;
    save(backup: DraftBackup | undefined): unknown;
  };
}

export interface DraftState {
  /** Whether the first read has finished. Until then `text` is empty, and can't be edited. */
  readonly loaded: boolean;
  /** What the user sees and edits. */
  readonly text: string;
  readonly writable: boolean;
  readonly dirty: boolean;
  readonly saving: boolean;
  /** What someone else saved while this draft had changes. */
  readonly conflict: Snapshot | undefined;
  /** The texts that lost a conflict or were discarded, oldest first. They stay until they are dismissed. */
  readonly setAside: readonly SetAside[];
  /** Why the last read, save or backup failed. The next save or reload clears it. */
  readonly error: Error | undefined;
}

/** None of these rejects: a failure shows as `error`. */
export interface DraftActions {
  readonly edit: (change: string | ((text: string) => string)) => void;
  /** Resolves to whether the text is stored. It never replaces a version that the user has not decided on. */
  readonly save: () => Promise<boolean>;
  /** Ends a conflict by saving this text. Theirs is set aside. */
  readonly keepMine: () => Promise<boolean>;
  /** Goes back to the stored text, which ends any conflict. Unsaved text is set aside. */
  readonly takeTheirs: () => void;
  /** Makes a text that was set aside the one that is edited. Unsaved text is set aside in its place. */
  readonly recover: (entry: SetAside) => void;
  /** Forgets a text that was set aside. Nothing else loses one. */
  readonly dismiss: (entry: SetAside) => void;
  /** Takes up unsaved work from elsewhere, such as another tab's backup. Unsaved text is set aside. */
  readonly restore: (backup: DraftBackup) => void;
  /** Reads the storage again, and keeps any edits. After a first read that failed, it tries again. */
  readonly reload: () => Promise<void>;
}

/** A text that is being edited while others may change it too. */
export interface Draft extends DraftActions {
  readonly get: () => DraftState;
  /** Calls `listener` at once, and then with each new state. Returns the function that stops it. */
  readonly subscribe: (listener: (state: DraftState) => void) => () => void;
  /** Resolves once the reads, saves and backups that were asked for have ended. Await it in `onTeardown`. */
  readonly settled: () => Promise<void>;
  /** Stops watching the storage. */
  readonly close: () => Promise<void>;
}
