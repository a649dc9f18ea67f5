import { batch, computed, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Preferences } from "../shared/contract.js";
import { addColumn, deleteRows, insertRow, widthOf } from "../shared/table.js";
import { UserError } from "../shared/user-error.js";
import type { Backups } from "./backups.js";
import type { Position, TableDocument } from "./document.js";

const collator = new Intl.Collator(undefined, { numeric: true });
const numberIn = (text: string): number =>
  /^[+-]?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : NaN;
const clamp = (value: number, length: number): number => Math.max(0, Math.min(value, length - 1));

/** Numbers by size, and then text. */
function compare(a: string, b: string): number {
  const [x, y] = [numberIn(a), numberIn(b)];
  if (Number.isNaN(x) !== Number.isNaN(y)) return Number.isNaN(x) ? 1 : -1;
  return Number.isNaN(x) ? collator.compare(a, b) : x - y;
}

/** How a document is looked at. Filtering and sorting never change the file. Rows are indexes into the file. */
export class Sheet {
  readonly filter = signal("");
  readonly sort = signal<{ column: number; direction: 1 | -1 } | undefined>(undefined);
  private readonly anchor = signal<number | undefined>(undefined);

  constructor(
    readonly document: TableDocument,
    private readonly preferences: ReadonlySignal<Preferences>,
    readonly backups: Backups | undefined,
  ) {
    // A selection of rows that have moved would be one of other rows.
    document.layout.subscribe(() => (this.anchor.value = undefined));
  }

  /** The index of the first row of data. */
  readonly start = computed(() => (this.preferences.value.headerRow ? 1 : 0));
  readonly rowCount = computed(() => Math.max(0, this.document.table.value.rows.length - this.start.value));

  readonly headings = computed(() =>
    Array.from(
      { length: widthOf(this.document.table.value) },
      (_, column) => (this.start.value > 0 && this.cell(0, column)) || `Column ${column + 1}`,
    ),
  );

  /** Editing a cell neither moves nor hides its row, or the next edit would land in another than the user saw. */
  readonly visible = computed(() => {
    // `layout` is read only so that the rows are arranged again when it changes.
    const [filter, sort, start] = [
      this.filter.value,
      this.sort.value,
      this.start.value,
      this.document.layout.value,
    ];
    return untracked(() => {
      const query = filter.toLowerCase();
      const matches = (cells: readonly string[], row: number) =>
        row === this.document.typing.value?.row || cells.some((cell) => cell.toLowerCase().includes(query));
      const rows = this.document.table.value.rows.flatMap(({ cells }, row) =>
        row >= start && matches(cells, row) ? [row] : [],
      );
      if (!sort) return rows;
      return rows.sort(
        (a, b) => sort.direction * compare(this.cell(a, sort.column), this.cell(b, sort.column)),
      );
    });
  });

  /** The rows that the cursor can be on, the headings included. */
  private readonly reachable = computed(() => [...(this.start.value > 0 ? [0] : []), ...this.visible.value]);

  readonly cursor = computed((): Position => {
    const { row = -1, column = 0 } = this.document.cursor.value ?? {};
    return {
      row: this.reachable.value.includes(row) ? row : (this.visible.value[0] ?? 0),
      column: clamp(column, this.headings.value.length),
    };
  });

  readonly selection = computed(() => {
    const rows = this.visible.value;
    const to = rows.indexOf(this.cursor.value.row);
    const from = rows.indexOf(this.anchor.value ?? -1);
    if (to < 0) return [];
    return from < 0 ? rows.slice(to, to + 1) : rows.slice(Math.min(from, to), Math.max(from, to) + 1);
  });

  /** The page that the cursor is on. */
  readonly page = computed(() => {
    const size = this.preferences.value.pageSize;
    const index = Math.floor(Math.max(0, this.visible.value.indexOf(this.cursor.value.row)) / size);
    const rows = this.visible.value.slice(index * size, (index + 1) * size);
    return { index, size, rows, count: Math.ceil(this.visible.value.length / size) };
  });

  readonly numeric = computed(() =>
    this.headings.value.map((_, column) => {
      const values = this.page.value.rows.map((row) => this.cell(row, column)).filter(Boolean);
      return values.length > 0 && values.every((value) => !Number.isNaN(numberIn(value)));
    }),
  );

  cell(row: number, column: number): string {
    return this.document.table.value.rows[row]?.cells[column] ?? "";
  }

  /** People count rows of data from 1. */
  numberOf(row: number): number {
    return row - this.start.value + 1;
  }

  rowNumbered(number: number): number {
    if (Number.isInteger(number) && number >= 1 && number <= this.rowCount.value)
      return number + this.start.value - 1;
    throw new UserError(`${this.document.name} has no row ${number}.`);
  }

  moveTo(position: Position, extend = false): void {
    batch(() => {
      this.anchor.value = extend ? (this.anchor.value ?? this.cursor.value.row) : undefined;
      this.document.stopTyping();
      this.document.cursor.value = position;
    });
  }

  moveBy(rows: number, columns: number, extend = false): void {
    const { row, column } = this.cursor.value;
    const order = this.reachable.value;
    const next = order[clamp(order.indexOf(row) + rows, order.length)] ?? row;
    this.moveTo({ row: next, column: clamp(column + columns, this.headings.value.length) }, extend);
  }

  turnPage(by: number): void {
    const { index, size } = this.page.value;
    const row = this.visible.value[(index + by) * size];
    if (row !== undefined) this.moveTo({ ...this.cursor.value, row });
  }

  /** Ascending, descending, and then the order of the file. */
  cycleSort(column: number): void {
    const direction = this.sort.value?.column === column ? this.sort.value.direction : undefined;
    this.sort.value = direction === -1 ? undefined : { column, direction: direction ? -1 : 1 };
  }

  startEditing(value?: string): void {
    this.document.startTyping(this.cursor.value);
    if (value !== undefined) this.document.type(value);
  }

  addRow(): void {
    const row = Math.min(this.cursor.value.row + 1, this.document.table.value.rows.length);
    this.document.change((table) => insertRow(table, row));
    this.filter.value = "";
    this.sort.value = undefined;
    this.moveTo({ row, column: 0 });
  }

  addColumn(): void {
    const column = this.headings.value.length;
    this.document.change((table) => addColumn(table, this.start.value > 0 ? `Column ${column + 1}` : ""));
    this.moveTo({ row: 0, column });
  }

  deleteSelection(): void {
    const rows = this.selection.value;
    if (rows.length === 0) return;
    const place = this.visible.value.indexOf(rows[0] ?? 0);
    this.document.change((table) => deleteRows(table, new Set(rows)));
    const left = this.visible.value;
    this.moveTo({ ...this.cursor.value, row: left[clamp(place, left.length)] ?? 0 });
  }
}
