import { useCallTool, useHostStyles, useSupports, useToolError, useToolOutput } from "@extgen/sdk/react";
import { useState } from "react";

export function Notes() {
  useHostStyles();
  const opened = useToolOutput<"notes_show">();
  const failure = useToolError();
  const canAdd = useSupports("serverTools");
  const add = useCallTool("notes_add");
  const [text, setText] = useState("");
  const notes = (add.data ?? opened)?.notes;
  const isReady = text.trim() !== "" && !add.pending;

  async function submit() {
    const { error } = await add.call({ text });
    if (!error) setText("");
  }

  if (!notes) return <p>{failure?.message ?? "Loading…"}</p>;
  return (
    <>
      <h1>Your notes</h1>
      {/* Not a form, since some hosts let no form be submitted. */}
      {canAdd && (
        <div className="new-note">
          <input
            aria-label="New note"
            value={text}
            readOnly={add.pending}
            onChange={(event) => setText(event.target.value)}
            onKeyDown={({ key, nativeEvent }) =>
              key === "Enter" && !nativeEvent.isComposing && isReady && submit()
            }
          />
          <button type="button" disabled={!isReady} onClick={submit}>
            Add
          </button>
        </div>
      )}
      {add.error && <p role="alert">{add.error.message}</p>}
      {notes.length === 0 && <p>Nothing here yet.</p>}
      <ul>
        {notes.map((note) => (
          <li key={note.id}>{note.text}</li>
        ))}
      </ul>
    </>
  );
}
