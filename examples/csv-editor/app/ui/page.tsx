import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Chat } from "../chat.js";
import type { Editor } from "../editor.js";
import { StatusBar, TitleBar, ToolBar } from "./bars.js";
import { Button } from "./button.js";
import { Grid } from "./grid.js";
import { onPageKey } from "./keys.js";

/** Stands in for the server's form. It is no `<form>`, since a sandboxed frame may not be allowed to submit one. */
function NamePrompt({ editor }: { editor: Editor }) {
  const input = useRef<HTMLInputElement>(null);
  const create = () => input.current?.reportValidity() && editor.create(input.current.value.trim());
  useEffect(() => input.current?.focus(), []);
  return (
    <div class="bar banner" role="group" aria-label="New table">
      <input
        ref={input}
        required
        aria-label="Name"
        placeholder="Name of the table"
        onKeyDown={({ key }) => key === "Enter" && create()}
      />
      <Button label="Create" primary onPress={create} />
      <Button label="Cancel" onPress={() => (editor.asksForName.value = false)} />
    </div>
  );
}

/** A banner that goes takes the focus with it, and with that the shortcuts. */
function keepFocus(): void {
  if (document.hasFocus() && document.activeElement === document.body)
    document.querySelector<HTMLElement>('[role="grid"] [tabindex="0"]')?.focus();
}

function Problems({ editor }: { editor: Editor }) {
  const document = editor.sheet.value?.document;
  const theirs = document?.theirs.value;
  const notice = editor.notice.value;
  const { backups } = editor;
  useLayoutEffect(keepFocus, [theirs, backups?.offered.value, notice]);
  return (
    <>
      {document && backups?.offered.value && (
        <div class="bar banner conflict" role="alert">
          <span class="gap">{document.name} has edits that were never saved.</span>
          <Button label="Discard them" onPress={() => editor.attempt(() => backups.discard())} />
          <Button label="Restore them" onPress={() => editor.attempt(() => backups.restore())} />
        </div>
      )}
      {document && theirs && (
        <div class="bar banner conflict" role="alert">
          <span class="gap">{document.name} was changed elsewhere. Your edits are not saved.</span>
          <Button label="Load their version" onPress={() => document.takeTheirs()} />
          <Button label="Overwrite with mine" onPress={() => editor.save(theirs)} />
        </div>
      )}
      {notice?.isError && (
        <div class="bar banner error" role="alert">
          <span class="gap">{notice.text}</span>
          <Button label="Dismiss" icon="close" onPress={() => (editor.notice.value = undefined)} />
        </div>
      )}
    </>
  );
}

function Contents({ editor, chat }: { editor: Editor; chat: Chat }) {
  const sheet = editor.sheet.value;
  if (!sheet)
    return (
      <p class="blank">{editor.tables.value || editor.notice.value ? "No table is open." : "Loading…"}</p>
    );
  const { name, unreadable, past } = sheet.document;
  if (unreadable.value)
    return (
      <p class="blank" role="alert">
        {name} can't be read as a table, and is left as it is. {unreadable.value}{" "}
        {past.value.length > 0 && <Button label="Back to my version" onPress={() => sheet.document.undo()} />}
      </p>
    );
  return (
    <>
      <ToolBar editor={editor} sheet={sheet} chat={chat} />
      <Grid key={name} sheet={sheet} editable={editor.editable.value} />
      <StatusBar editor={editor} sheet={sheet} chat={chat} />
    </>
  );
}

export function Page({ editor, chat }: { editor: Editor; chat: Chat }) {
  const { density, wrapText } = editor.preferences.value;
  return (
    <main data-density={density} data-wrap={wrapText} onKeyDown={(event) => onPageKey(event, editor)}>
      <TitleBar editor={editor} />
      {editor.asksForName.value && <NamePrompt editor={editor} />}
      <Problems editor={editor} />
      <Contents editor={editor} chat={chat} />
    </main>
  );
}
