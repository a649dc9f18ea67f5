import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Chat } from "../chat.js";
import type { Editor } from "../editor.js";
import { explain } from "../explain.js";
import { StatusBar, TitleBar, ToolBar } from "./bars.js";
import { Button } from "./button.js";
import { Grid } from "./grid.js";
import { onPageKey } from "./keys.js";
import { Conflict, OtherBackups, SetAsideVersions } from "./versions.js";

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
  const { document, backups } = editor.sheet.value ?? {};
  const { conflict, setAside, error, text } = document?.state.value ?? {};
  const notice = editor.notice.value;
  useLayoutEffect(keepFocus, [conflict, setAside, text, backups?.others.value, notice]);
  return (
    <div class="problems">
      {error && (
        <div class="bar banner error" role="alert">
          {explain(error)}
        </div>
      )}
      {notice?.isError && (
        <div class="bar banner error" role="alert">
          <span class="gap">{notice.text}</span>
          <Button label="Dismiss" icon="close" onPress={() => (editor.notice.value = undefined)} />
        </div>
      )}
      {document && <Conflict document={document} />}
      {document && <SetAsideVersions document={document} backedUp={backups !== undefined} />}
      {document && backups && <OtherBackups editor={editor} document={document} backups={backups} />}
      {editor.leftUnsaved.value.map((name) => (
        <div key={name} class="bar banner conflict">
          <span class="gap">{name} has unsaved work.</span>
          <Button label="Show it" onPress={() => editor.choose(name)} />
        </div>
      ))}
    </div>
  );
}

function Contents({ editor, chat }: { editor: Editor; chat: Chat }) {
  const sheet = editor.sheet.value;
  if (!sheet)
    return (
      <p class="blank">{editor.tables.value || editor.notice.value ? "No table is open." : "Loading…"}</p>
    );
  const { name, unreadable, state, editable } = sheet.document;
  if (!state.value.loaded) return <p class="blank">{state.value.error ? "No table is open." : "Loading…"}</p>;
  if (unreadable.value)
    return (
      <p class="blank" role="alert">
        {name} can't be read as a table, and is left as it is. {unreadable.value}
      </p>
    );
  return (
    <>
      <ToolBar editor={editor} sheet={sheet} chat={chat} />
      <Grid key={name} sheet={sheet} editable={editable.value} />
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
