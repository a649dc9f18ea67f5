import type { ToolOutput } from "@extgen/sdk/app";
import { useCallTool, useHostStyles, useSupports, useToolError, useToolOutput } from "@extgen/sdk/react";
import { useEffect, useState } from "react";

export function Notes() {
  useHostStyles();
  const opened = useToolOutput<"notes_show">();
  const failure = useToolError();
  const canWrite = useSupports("serverTools");
  const { call: refresh, data: current } = useCallTool("notes_show");
  const add = useCallTool("notes_add");
  const [text, setText] = useState("");
  const [changed, setChanged] = useState<ToolOutput<"notes_show">["notes"]>();
  const notes = changed ?? current?.notes ?? opened?.notes;
  const isReady = text.trim() !== "" && !add.pending;

  // A host that shows the App again gives it the result of its first launch, which lacks later notes.
  useEffect(() => {
    if (canWrite) void refresh();
  }, [canWrite, refresh]);

  async function submit() {
    const outcome = await add.call({ text });
    if (outcome.error) return;
    setChanged(outcome.data.notes);
    setText("");
  }

  if (!notes) return <p>{failure?.message ?? "Loading…"}</p>;
  return (
    <>
      <h1>Your notes</h1>
      {/* Not a form, since some hosts let no form be submitted. */}
      {canWrite && (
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
