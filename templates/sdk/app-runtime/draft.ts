import { messageOf } from "../runtime/errors.js";
import { KeyedQueue } from "../runtime/keyed-queue.js";
import { live } from "../runtime/live.js";
import * as changes from "./draft-edits.js";
import type { Draft, DraftBackup, DraftOptions, DraftState, DraftStorage, Snapshot } from "./draft-types.js";

/** A save starts over when what it ran into turned out to be no conflict, but only so often. */
const maxWrites = 5;

/** A draft of the text in `storage`, which it starts to read at once. */
export function createDraft(storage: DraftStorage, { merge, backup }: DraftOptions = {}): Draft {
  // Reads and writes take turns, so that a slow read can't bring back the version before a save.
  const queue = new KeyedQueue();
  let edits: changes.Edits | undefined;
  let saves = 0;
  let error: Error | undefined;
  /** What the backup holds. Until it has been read, it is not written to. */
  let backedUp: { unsaved: DraftBackup | undefined } | undefined;
  let stopWatching: (() => unknown) | undefined;
  let closed = false;
  /** The version that the last save replaced. */
  let replaced: string | undefined;

  const current = (): DraftState => ({
    loaded: edits !== undefined,
    text: edits?.text ?? "",
    writable: (edits?.conflict ?? edits?.base)?.writable ?? false,
    dirty: edits !== undefined && changes.isDirty(edits),
    saving: saves > 0,
    conflict: edits?.conflict,
    setAside: edits?.setAside ?? [],
    error,
  });
  let publish = () => {};
  const state = live<DraftState>(console.error, (set) => (publish = () => set(current()))());

  function inTurn<T>(key: "storage" | "backup", task: () => Promise<T>): Promise<T | undefined> {
    return queue.run(key, () =>
      task().catch((cause: unknown) => {
        error = cause instanceof Error ? cause : new Error(messageOf(cause), { cause });
        publish();
        return undefined;
      }),
    );
  }

  const loadBackup = async () => ({ unsaved: await backup?.load() });

  /** Waits for no pause in the typing, which may never come. Changes that pile up during a call share the next. */
  async function backUp() {
    if (!backedUp) {
      const late = await loadBackup();
      update((it) => changes.setBackupAside(it, late.unsaved));
      backedUp = late;
    }
    const unsaved = edits && changes.backupOf(edits);
    if (changes.isSameBackup(unsaved, backedUp.unsaved)) return;
    await backup?.save(unsaved);
    backedUp = { unsaved };
  }

  function update(change: (edits: changes.Edits) => changes.Edits) {
    if (!edits) return;
    edits = change(edits);
    publish();
    if (backup) void inTurn("backup", backUp);
  }

  const receive = (snapshot: Snapshot) => update((it) => changes.receive(it, snapshot, merge));

  async function read() {
    if (edits) return receive(await storage.read());
    const [base, kept] = await Promise.all([storage.read(), inTurn("backup", loadBackup)]);
    backedUp = kept;
    edits = { text: base.text, base, setAside: [] };
    update((it) => (kept?.unsaved ? changes.restore(it, kept.unsaved) : it));
  }

  function notice(snapshot: Snapshot) {
    const readBeforeSave = saves > 0 || (replaced !== undefined && snapshot.version === replaced);
    void inTurn("storage", async () => {
      const isEcho = snapshot.version !== undefined && snapshot.version === edits?.base.version;
      if (readBeforeSave && !isEcho) await read();
      else receive(snapshot);
    });
  }

  async function write(): Promise<boolean> {
    for (let writes = 0; edits && !edits.conflict; writes++) {
      if (!changes.isDirty(edits)) return true;
      if (writes === maxWrites) throw new Error("Not saved: the stored text keeps changing");
      const { text, base } = edits;
      const result = await storage.write(text, base.version);
      if (result !== "conflict") {
        replaced = base.version;
        const saved = { text, version: result.version, writable: true };
        update((it) => ({ ...it, base: saved, conflict: undefined }));
        return true;
      }
      await read();
    }
    return false;
  }

  async function save() {
    saves++;
    error = undefined;
    publish();
    const saved = await inTurn("storage", write);
    saves--;
    publish();
    return saved ?? false;
  }

  async function reload() {
    error = undefined;
    publish();
    await inTurn("storage", async () => {
      await read();
      if (!closed) stopWatching ??= await storage.watch?.(notice);
    });
  }

  void reload();
  return {
    get: () => state.get() as DraftState,
    subscribe: state.subscribe,
    edit: (change) =>
      update((it) => ({ ...it, text: typeof change === "string" ? change : change(it.text) })),
    save,
    keepMine() {
      update(changes.keepMine);
      return save();
    },
    takeTheirs: () => update(changes.takeTheirs),
    recover: (entry) => update((it) => changes.replaceText(it, entry.text)),
    dismiss: (entry) => update((it) => changes.dismiss(it, entry)),
    restore: (kept) => update((it) => changes.restore(it, kept)),
    reload,
    async settled() {
      for (const key of ["storage", "backup"]) await queue.run(key, async () => {});
    },
    async close() {
      closed = true;
      await inTurn("storage", async () => stopWatching?.());
    },
  };
}
