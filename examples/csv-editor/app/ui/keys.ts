import { setCell } from "../../shared/table.js";
import type { Editor } from "../editor.js";
import type { Sheet } from "../sheet.js";

type Actions = Record<string, (() => unknown) | undefined>;

function run(event: KeyboardEvent, action: (() => unknown) | undefined): void {
  if (!action || event.isComposing) return;
  event.preventDefault();
  action();
}

const hasCommand = ({ ctrlKey, metaKey, altKey }: KeyboardEvent): boolean => (ctrlKey || metaKey) && !altKey;

export function onPageKey(event: KeyboardEvent, editor: Editor): void {
  if (hasCommand(event) && event.key.toLowerCase() === "s") run(event, () => editor.save());
}

export function onTypingKey(event: KeyboardEvent, sheet: Sheet): void {
  const actions: Actions = {
    Enter: event.shiftKey ? undefined : () => sheet.moveBy(1, 0),
    Tab: () => sheet.moveBy(0, event.shiftKey ? -1 : 1),
    Escape: () => sheet.document.cancelTyping(),
  };
  run(event, actions[event.key]);
}

export function onCellKey(event: KeyboardEvent, sheet: Sheet, editable: boolean): void {
  const { key, shiftKey } = event;
  const { document } = sheet;
  const { row, column } = sheet.cursor.value;
  const command = hasCommand(event);
  const step = command ? Infinity : 1;
  const move = (rows: number, columns: number) => () => sheet.moveBy(rows, columns, shiftKey);
  const moves: Actions = {
    ArrowUp: move(-step, 0),
    ArrowDown: move(step, 0),
    ArrowLeft: move(0, -step),
    ArrowRight: move(0, step),
    Home: move(0, -Infinity),
    End: move(0, Infinity),
    PageUp: move(-10, 0),
    PageDown: move(10, 0),
    " ": row < sheet.start.value ? () => sheet.cycleSort(column) : undefined,
  };
  if (moves[key] || !editable) return run(event, moves[key]);

  const clear = () => document.change((table) => setCell(table, row, column, ""));
  const edit = () => sheet.startEditing();
  const edits: Actions = command
    ? { z: () => (shiftKey ? document.redo() : document.undo()), y: () => document.redo() }
    : { enter: edit, f2: edit, delete: clear, backspace: clear };
  const type = !command && key.length === 1 ? () => sheet.startEditing(key) : undefined;
  run(event, edits[key.toLowerCase()] ?? type);
}
