import { useState } from "preact/hooks";
import type { Answer, FieldIssue } from "../../protocol/fields.js";
import type { ShownForm } from "../../protocol/state.js";
import { Sheet } from "../parts/sheet.js";
import { act } from "../socket.js";
import { entriesOf, readEntries } from "./entries.js";
import { Fields } from "./fields.js";

export function FormSheet({ form }: { form: ShownForm }) {
  const { message, fields } = form;
  const [entries, setEntries] = useState(() => entriesOf(fields));
  const [issues, setIssues] = useState<readonly FieldIssue[]>([]);

  function submit(event: Event): void {
    event.preventDefault();
    const read = readEntries(fields, entries);
    if (read.issues.length > 0) return setIssues(read.issues);
    const answers = [...read.answers].map(([name, answer]) => [name, (answer ?? null) as Answer | null]);
    act(form.submit, { answers: Object.fromEntries(answers) }, setIssues);
  }

  // The host checks the answers, so the browser must not apply rules of its own.
  return (
    <Sheet title={message} onClose={() => act(form.cancel, undefined)}>
      <form noValidate onSubmit={submit}>
        <div class="sheet-body">
          <Fields form={form} fields={fields} entries={entries} issues={issues} onChange={setEntries} />
        </div>
        <footer>
          <button type="button" class="button" onClick={() => act(form.decline, undefined)}>
            Decline
          </button>
          <button type="submit" class="button primary">
            Submit
          </button>
        </footer>
      </form>
    </Sheet>
  );
}
