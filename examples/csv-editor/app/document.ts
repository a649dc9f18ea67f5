import { messageOf } from "@extgen/sdk/runtime";
import { batch, computed, signal } from "@preact/signals";
import type { Backup, Snapshot } from "../shared/contract.js";
import { parseTable, setCell, type Table, tableText } from "../shared/table.js";

/** Where a table is kept: the opened file, or the server's folder. */
export interface Storage {
  read(): Promise<Snapshot>;
  /** Resolves to the new version, or to what someone else has saved since `version`. */
  write(
    text: string,
    version: string | undefined,
  ): Promise<{ version: string | undefined } | { theirs: Snapshot }>;
}

export interface Position {
  row: number;
  column: number;
}

const empty: Table = { preamble: "", delimiter: ",", rows: [] };
const undoSteps = 200;

/** One table being edited. Unsaved work is never replaced, and neither is someone else's, unless the user says so. */
export class TableDocument {
  readonly table = signal(empty);
  /** What is being typed into a cell. */
  readonly draft = signal<(Position & { value: string }) | undefined>(undefined);
  /** A version that someone else saved while this one had changes. */
  readonly theirs = signal<Snapshot | undefined>(undefined);
  /** Why the text is no table. */
  readonly unreadable = signal<string | undefined>(undefined);
  readonly saving = signal(false);
  readonly past = signal<readonly Table[]>([]);
  readonly future = signal<readonly Table[]>([]);
  private readonly base = signal<Snapshot>({ text: "", writable: false });
  private readonly text = computed(() => tableText(this.table.value));
  private arrivedDuringSave: Snapshot | undefined;

  readonly writable = computed(() => this.base.value.writable && !this.unreadable.value);
  readonly dirty = computed(
    () =>
      this.draft.value !== undefined || (!this.unreadable.value && this.text.value !== this.base.value.text),
  );

  /** What closing would lose, apart from a cell that is being typed in. */
  readonly unsaved = computed((): Backup | undefined =>
    this.unreadable.value || this.text.value === this.base.value.text
      ? undefined
      : { text: this.text.value, version: this.base.value.version },
  );

  constructor(
    readonly name: string,
    private readonly storage: Storage,
    snapshot: Snapshot,
  ) {
    this.load(snapshot);
  }

  private load(snapshot: Snapshot): void {
    batch(() => {
      this.base.value = snapshot;
      this.theirs.value = this.unreadable.value = undefined;
      try {
        this.table.value = parseTable(snapshot.text, this.name);
      } catch (error) {
        this.table.value = empty;
        this.unreadable.value = messageOf(error);
      }
    });
  }

  /** Takes what is in storage now. */
  receive(snapshot: Snapshot): void {
    if (this.saving.value) {
      // It may be the echo of this save, which only the save's answer can tell.
      this.arrivedDuringSave = snapshot;
    } else if (
      snapshot.text === this.base.value.text ||
      (this.dirty.value && snapshot.text === this.text.value)
    ) {
      this.base.value = snapshot;
      this.theirs.value = undefined;
    } else if (this.dirty.value) {
      this.theirs.value = snapshot;
    } else {
      // An undo from here would silently take their change back.
      this.past.value = this.future.value = [];
      this.load(snapshot);
    }
  }

  async reload(): Promise<void> {
    this.receive(await this.storage.read());
  }

  private remember(): void {
    this.past.value = [...this.past.value.slice(-undoSteps), this.table.value];
    this.future.value = [];
  }

  change(edit: (table: Table) => Table): void {
    this.commitDraft();
    const next = edit(this.table.value);
    if (next === this.table.value) return;
    batch(() => {
      this.remember();
      this.table.value = next;
    });
  }

  commitDraft(): void {
    const draft = this.draft.value;
    if (!draft) return;
    const { row, column, value } = draft;
    const before = this.table.value.rows[row]?.cells[column] ?? "";
    batch(() => {
      this.draft.value = undefined;
      // A text box turns every line break into LF.
      if (value === before || value === before.replace(/\r\n?/g, "\n")) return;
      const lineBreak = /\r\n?|\n/.exec(before)?.[0] ?? (this.table.value.rows[0]?.ending || "\n");
      this.change((table) => setCell(table, row, column, value.replace(/\r\n?|\n/g, lineBreak)));
    });
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    this.commitDraft();
    const table = from.value.at(-1);
    if (!table) return;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.table.value];
      this.table.value = table;
      this.unreadable.value = undefined;
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Ends a conflict in their favour. Undo brings this version back. */
  takeTheirs(): void {
    if (!this.theirs.value) return;
    this.commitDraft();
    this.remember();
    this.load(this.theirs.value);
  }

  /** Takes up edits that were never saved. If the table has changed since, that is a conflict. */
  restore({ text, version }: Backup): void {
    const table = parseTable(text, this.name);
    batch(() => {
      this.change(() => table);
      this.unreadable.value = undefined;
      const latest = this.theirs.value ?? this.base.value;
      if (version === this.base.value.version || text === latest.text) return;
      this.theirs.value = latest;
      this.base.value = { ...latest, text: "", version };
    });
  }

  /** With `over`, replaces that version of theirs, but still no later one. Resolves to whether it saved. */
  async save(over = this.base.value): Promise<boolean> {
    this.commitDraft();
    if (this.saving.value || !this.dirty.value) return false;
    const text = this.text.value;
    this.saving.value = true;
    try {
      const result = await this.storage.write(text, over.version);
      if ("theirs" in result) {
        this.arrivedDuringSave ??= result.theirs;
        return false;
      }
      this.base.value = { text, version: result.version, writable: true };
      this.theirs.value = undefined;
      return true;
    } finally {
      this.saving.value = false;
      if (this.arrivedDuringSave) this.receive(this.arrivedDuringSave);
      this.arrivedDuringSave = undefined;
    }
  }
}
