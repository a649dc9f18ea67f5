import { useLayoutEffect, useRef } from "preact/hooks";
import type { Sheet } from "../sheet.js";
import { onCellKey, onTypingKey } from "./keys.js";

interface GridProps {
  sheet: Sheet;
  editable: boolean;
}

const sortIcons = {
  [-1]: "M10 5v10m-4-4 4 4 4-4",
  0: "m7 8 3-3 3 3m-6 4 3 3 3-3",
  1: "M10 15V5M6 9l4-4 4 4",
};

function CellBox({ sheet }: { sheet: Sheet }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const { typing } = sheet.document;
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, []);
  if (!typing.value) return null;
  const { row, column, value } = typing.value;
  const place = row < sheet.start.value ? "heading" : `row ${sheet.numberOf(row)}`;
  return (
    <textarea
      ref={box}
      aria-label={`Edit ${sheet.headings.value[column]}, ${place}`}
      rows={value.split("\n").length}
      value={value}
      onInput={({ currentTarget }) => sheet.document.type(currentTarget.value)}
      onBlur={() => sheet.document.stopTyping()}
      onKeyDown={(event) => onTypingKey(event, sheet)}
    />
  );
}

export function Grid({ sheet, editable }: GridProps) {
  const grid = useRef<HTMLTableElement>(null);
  const cursor = sheet.cursor.value;
  const typing = sheet.document.typing.value;
  const selected = new Set(sheet.selection.value);
  const { index, size, rows } = sheet.page.value;

  // The focus follows the cursor, but is never taken from the host's page or from a control.
  useLayoutEffect(() => {
    const cell = grid.current?.querySelector<HTMLElement>('[tabindex="0"]');
    const focused = document.activeElement;
    if (typing || !cell) return;
    if (document.hasFocus() && (focused === document.body || grid.current?.contains(focused))) cell.focus();
    const isOnScreen = document.hasFocus() || document.documentElement.dataset.mode === "fullscreen";
    if (isOnScreen) cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor.row, cursor.column, typing === undefined, index]);

  const isTyping = (row: number, column: number) => typing?.row === row && typing.column === column;

  const cellProps = (row: number, column: number) => ({
    class: sheet.numeric.value[column] ? "number" : undefined,
    tabIndex: row === cursor.row && column === cursor.column ? 0 : -1,
    onMouseDown: ({ shiftKey }: MouseEvent) =>
      isTyping(row, column) || sheet.moveTo({ row, column }, shiftKey),
    onDblClick: () => editable && !isTyping(row, column) && sheet.startEditing(),
    onKeyDown: (event: KeyboardEvent) =>
      event.target === event.currentTarget && onCellKey(event, sheet, editable),
  });

  return (
    <div class="scroller">
      <table
        ref={grid}
        role="grid"
        aria-label={sheet.document.name}
        aria-readonly={!editable}
        aria-multiselectable
        aria-rowcount={sheet.visible.value.length + 1}
      >
        <thead>
          <tr aria-rowindex={1}>
            <th scope="col" class="gutter" aria-label="Row" />
            {sheet.headings.value.map((heading, column) => {
              const direction = sheet.sort.value?.column === column ? sheet.sort.value.direction : undefined;
              return (
                <th
                  key={column}
                  scope="col"
                  aria-label={heading}
                  aria-sort={direction && (direction > 0 ? "ascending" : "descending")}
                  {...(sheet.start.value > 0 && cellProps(0, column))}
                >
                  <div class="heading">
                    <span class="text">{heading}</span>
                    <button
                      type="button"
                      aria-label={`Sort by ${heading}`}
                      tabIndex={sheet.start.value > 0 ? -1 : 0}
                      onClick={() => sheet.cycleSort(column)}
                      onDblClick={(event) => event.stopPropagation()}
                    >
                      <svg viewBox="0 0 20 20" aria-hidden="true">
                        <path d={sortIcons[direction ?? 0]} />
                      </svg>
                    </button>
                  </div>
                  {sheet.start.value > 0 && isTyping(0, column) && <CellBox sheet={sheet} />}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, offset) => (
            <tr key={row} aria-selected={selected.has(row)} aria-rowindex={index * size + offset + 2}>
              <th scope="row" class="gutter">
                {sheet.numberOf(row)}
              </th>
              {sheet.headings.value.map((_, column) => (
                <td key={column} role="gridcell" {...cellProps(row, column)}>
                  <div class="text">{sheet.cell(row, column)}</div>
                  {isTyping(row, column) && <CellBox sheet={sheet} />}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length === 0 && <p class="blank">{sheet.filter.value ? "No row matches." : "No rows yet."}</p>}
    </div>
  );
}
