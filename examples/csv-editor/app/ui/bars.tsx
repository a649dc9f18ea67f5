import type { Chat } from "../chat.js";
import type { Editor } from "../editor.js";
import type { Sheet } from "../sheet.js";
import { Button } from "./button.js";

const delimiterNames: Record<string, string> = { ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar" };
const endingNames: Record<string, string> = { "\r\n": "CRLF", "\n": "LF", "\r": "CR" };
const rowCount = (count: number): string => `${count.toLocaleString()} ${count === 1 ? "row" : "rows"}`;

export function TitleBar({ editor }: { editor: Editor }) {
  const { ext, file, otherMode } = editor;
  const document = editor.sheet.value?.document;
  const shown = document?.name ?? "";
  const live = ext.supports("serverTools");
  const names = [...new Set([...(editor.tables.value ?? []), shown])];
  const { loaded, dirty, saving, conflict } = document?.state.value ?? {};
  const editable = document?.editable.value;
  const unsaved = editor.sheet.value?.backups ? "Unsaved" : "Unsaved, and lost if you leave";
  return (
    <header class="bar">
      {live && names.length > 1 ? (
        <select
          aria-label="Table"
          value={shown}
          onChange={({ currentTarget }) => {
            void editor.choose(currentTarget.value);
            currentTarget.value = editor.sheet.value?.document.name ?? "";
          }}
        >
          {names.map((name) => (
            <option key={name} value={name} disabled={!name}>
              {name || "Choose a table"}
              {name !== shown && editor.hasChanges(name) ? " (unsaved)" : ""}
            </option>
          ))}
        </select>
      ) : (
        <h1>{shown || (file.value?.name ?? "Tables")}</h1>
      )}
      {dirty && <span class="badge changed">{unsaved}</span>}
      {loaded && !editable && <span class="badge">Read-only</span>}
      <span class="gap" />
      {live && !file.value && <Button label="New table" icon="plus" onPress={() => editor.create()} />}
      {loaded && !file.value && ext.supports("fileOpening") && (
        <Button label="Open as a file" icon="file" onPress={() => editor.openAsFile(shown)} />
      )}
      {live && <Button label="Reload" icon="reload" onPress={() => editor.reload()} />}
      {otherMode.value && (
        <Button
          label={otherMode.value === "inline" ? "Collapse" : "Expand"}
          icon={otherMode.value === "inline" ? "collapse" : "expand"}
          onPress={() => editor.switchMode()}
        />
      )}
      {editable && (
        <Button
          label="Save"
          primary
          disabled={!dirty || saving || conflict !== undefined}
          onPress={() => editor.save()}
        />
      )}
    </header>
  );
}

export function ToolBar({ editor, sheet, chat }: { editor: Editor; sheet: Sheet; chat: Chat }) {
  const { document } = sheet;
  const none = sheet.selection.value.length === 0;
  return (
    <div class="bar tools">
      <input
        type="search"
        aria-label="Filter rows"
        placeholder="Filter rows"
        value={sheet.filter.value}
        onInput={({ currentTarget }) => (sheet.filter.value = currentTarget.value)}
      />
      {document.editable.value && (
        <div class="group" role="group" aria-label="Edit">
          <Button
            label="Undo"
            icon="undo"
            disabled={document.past.value.length === 0}
            onPress={() => document.undo()}
          />
          <Button
            label="Redo"
            icon="redo"
            disabled={document.future.value.length === 0}
            onPress={() => document.redo()}
          />
          <Button label="Add a row" icon="addRow" onPress={() => sheet.addRow()} />
          <Button
            label="Add a column"
            icon="addColumn"
            disabled={sheet.headings.value.length === 0}
            onPress={() => sheet.addColumn()}
          />
          <Button
            label="Delete the selected rows"
            icon="trash"
            disabled={none}
            onPress={() => sheet.deleteSelection()}
          />
        </div>
      )}
      <span class="gap" />
      <div class="group chat" role="group" aria-label="Chat">
        {editor.ext.supports("modelContext") && (
          <Button label="Attach" disabled={none} onPress={() => chat.attach(sheet)} />
        )}
        {editor.ext.supports("drafts") && (
          <Button label="Ask" disabled={none} onPress={() => chat.ask(sheet)} />
        )}
        {editor.ext.supports("messages") && (
          <Button label="Summarise" onPress={() => chat.summarise(sheet)} />
        )}
      </div>
    </div>
  );
}

export function StatusBar({ editor, sheet, chat }: { editor: Editor; sheet: Sheet; chat: Chat }) {
  const { preamble, delimiter, rows } = sheet.document.table.value;
  const { index, count } = sheet.page.value;
  const notice = editor.notice.value;
  const total = rowCount(sheet.rowCount.value);
  const format = [
    delimiterNames[delimiter],
    endingNames[rows[0]?.ending ?? ""],
    preamble.startsWith("\uFEFF") ? "UTF-8 with BOM" : "UTF-8",
  ];
  return (
    <footer class="bar">
      <span>{sheet.filter.value ? `${sheet.visible.value.length.toLocaleString()} of ${total}` : total}</span>
      {count > 1 && (
        <span class="group">
          <Button
            label="Previous page"
            icon="previous"
            disabled={index === 0}
            onPress={() => sheet.turnPage(-1)}
          />
          Page {index + 1} of {count}
          <Button
            label="Next page"
            icon="next"
            disabled={index === count - 1}
            onPress={() => sheet.turnPage(1)}
          />
        </span>
      )}
      {chat.attached.value > 0 && (
        <span class="badge attached">
          {rowCount(chat.attached.value)} attached
          <Button label="Detach the rows" icon="close" onPress={() => chat.detach()} />
        </span>
      )}
      <span role="status">
        {notice && !notice.isError && !sheet.document.state.value.dirty ? notice.text : ""}
      </span>
      <span class="gap" />
      <span>{format.filter(Boolean).join(" · ")}</span>
    </footer>
  );
}
