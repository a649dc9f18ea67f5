import type { Draft, DraftState } from "@extgen/sdk/app";
import { messageOf } from "@extgen/sdk/runtime";
import { batch, computed, type Signal, signal } from "@preact/signals";
import type { Row } from "../shared/records.js";
import { parseTable, setCell, setRow, type Table, tableText } from "../shared/table.js";

export interface Position {
  row: number;
  column: number;
}

/** A cell that is being typed in. */
interface Typing extends Position {
  value: string;
  /** The row as it was, for Escape and Undo. */
  before: Row;
}

const empty: Table = { preamble: "", delimiter: ",", rows: [] };
const undoSteps = 200;

/** A draft's text as a table. The draft does the saving, and keeps both sides of a conflict. */
export class TableDocument {
  readonly state: Signal<DraftState>;
  readonly table = signal(empty);
  /** Why the text is no table. */
  readonly unreadable = signal<string | undefined>(undefined);
  /** Counts the times that rows came, went or were replaced. An edit of a cell is not one. */
  readonly layout = signal(0);
  readonly cursor = signal<Position | undefined>(undefined);
  readonly typing = signal<Typing | undefined>(undefined);
  readonly past = signal<readonly Table[]>([]);
  readonly future = signal<readonly Table[]>([]);
  readonly editable = computed(() => this.state.value.writable && !this.unreadable.value);
  /** The text that `table` stands for. */
  private text = "";

  constructor(
    readonly name: string,
    readonly draft: Draft,
  ) {
    this.state = signal(draft.get());
    draft.subscribe((state) =>
      batch(() => {
        this.state.value = state;
        if (state.text !== this.text) this.load(state.text);
      }),
    );
  }

  /** Takes a text that was not edited here: the file's, or a version that was brought back. */
  private load(text: string): void {
    const before = this.table.value.rows;
    this.text = text;
    this.unreadable.value = undefined;
    try {
      this.table.value = parseTable(text, this.name);
    } catch (error) {
      this.table.value = empty;
      this.unreadable.value = messageOf(error);
    }
    // An undo from here would take someone else's change back.
    this.past.value = this.future.value = [];
    this.layout.value++;

    // The user stays in their row if it has moved.
    const { rows } = this.table.value;
    const follow = <Place extends Position>(place: Place | undefined) => {
      if (!place) return undefined;
      const isSame = (row: Row | undefined) => row?.source === before[place.row]?.source;
      const row = isSame(rows[place.row]) ? place.row : rows.findIndex(isSame);
      return row < 0 ? undefined : { ...place, row };
    };
    this.typing.value = follow(this.typing.value);
    this.cursor.value = follow(this.cursor.value) ?? this.cursor.value;
  }

  private put(table: Table): void {
    batch(() => {
      if (table.rows.length !== this.table.value.rows.length) this.layout.value++;
      this.table.value = table;
      this.text = tableText(table);
      this.draft.edit(this.text);
    });
  }

  private remember(table: Table): void {
    this.past.value = [...this.past.value.slice(-undoSteps), table];
    this.future.value = [];
  }

  change(edit: (table: Table) => Table): void {
    this.stopTyping();
    const next = edit(this.table.value);
    if (next === this.table.value) return;
    this.remember(this.table.value);
    this.put(next);
  }

  startTyping({ row, column }: Position): void {
    this.stopTyping();
    const before = this.table.value.rows[row];
    if (!before) return;
    this.cursor.value = { row, column };
    this.typing.value = { row, column, before, value: before.cells[column] ?? "" };
  }

  /** Each key goes to the draft at once, so that a backup or a conflict includes it. */
  type(value: string): void {
    if (!this.typing.value) return;
    const { row, column, before } = (this.typing.value = { ...this.typing.value, value });
    const table = setRow(this.table.value, row, before);
    const old = before.cells[column] ?? "";
    // A text box turns every line break into LF.
    if (value === old || value === old.replace(/\r\n?/g, "\n")) return this.put(table);
    const lineBreak = /\r\n?|\n/.exec(old)?.[0] ?? (table.rows[0]?.ending || "\n");
    this.put(setCell(table, row, column, value.replace(/\r\n?|\n/g, lineBreak)));
  }

  /** All that was typed in the cell becomes one step of Undo. */
  stopTyping(): void {
    if (!this.typing.value) return;
    const { row, before } = this.typing.value;
    this.typing.value = undefined;
    if (this.table.value.rows[row]?.source !== before.source)
      this.remember(setRow(this.table.value, row, before));
  }

  cancelTyping(): void {
    if (!this.typing.value) return;
    const { row, before } = this.typing.value;
    this.typing.value = undefined;
    this.put(setRow(this.table.value, row, before));
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    this.stopTyping();
    const table = from.value.at(-1);
    if (!table) return;
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, this.table.value];
    this.put(table);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }
}
