import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { ShownForm } from "../../protocol/state.js";
import { Sheet } from "../parts/sheet.js";
import { act } from "../socket.js";
import { Choices } from "./choices.js";
import { answerOf, type ControlProps, type Entry } from "./entries.js";
import { TextControl, TextList } from "./text.js";

function Control(props: ControlProps) {
  const { field, entry, onChange } = props;
  switch (field.control) {
    case "switch":
      return (
        <input
          type="checkbox"
          role="switch"
          aria-label={field.title}
          checked={entry === true}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      );
    case "number":
    case "text":
      return field.multiple ? <TextList {...props} /> : <TextControl {...props} />;
    case "choice":
    case "resource":
      return <Choices {...props} />;
  }
}

function Field({ problem, ...props }: ControlProps & { problem: string | undefined }) {
  const id = useId();
  const { title, required, schema } = props.field;
  return (
    <div
      class="field"
      role="group"
      aria-labelledby={id}
      aria-describedby={`${id}-note`}
      data-invalid={problem !== undefined}
    >
      <span class="label">
        <span id={id}>{title}</span> {required && <span class="hint">required</span>}
      </span>
      {schema.description && (
        <p id={`${id}-note`} class="hint">
          {schema.description}
        </p>
      )}
      <Control {...props} />
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

export function FormSheet({ form: { id: form, message, fields } }: { form: ShownForm }) {
  const [entries, setEntries] = useState(
    new Map<string, Entry>(fields.map(({ name, initial }) => [name, initial])),
  );
  const [issues, setIssues] = useState<readonly { field: string; message: string }[]>([]);
  const element = useRef<HTMLFormElement>(null);
  const dismiss = (how: "decline" | "cancel") => act("dismissForm", { form, how });
  const [refusals, setRefusals] = useState(0);
  useEffect(() => {
    element.current?.querySelector<HTMLElement>("[data-invalid=true] :is(input, button)")?.focus();
  }, [refusals]);

  function submit(event: Event): void {
    event.preventDefault();
    const answers = Object.fromEntries(
      fields.map((field) => [field.name, answerOf(field, entries.get(field.name))]),
    );
    act("submitForm", { form, answers }, (found) => {
      setIssues(found);
      setRefusals(refusals + 1);
    });
  }

  function change(name: string, entry: Entry): void {
    setEntries((earlier) => new Map(earlier).set(name, entry));
    setIssues(issues.filter(({ field }) => field !== name));
  }

  // The host checks the answers, so the browser must not apply rules of its own.
  return (
    <Sheet title={message} onClose={() => dismiss("cancel")}>
      <form ref={element} noValidate onSubmit={submit}>
        <div class="sheet-body">
          {fields.map((field) => (
            <Field
              key={field.name}
              form={form}
              field={field}
              entry={entries.get(field.name)}
              problem={issues.find((issue) => issue.field === field.name)?.message}
              onChange={(entry) => change(field.name, entry)}
            />
          ))}
        </div>
        <footer>
          <button type="button" class="button" onClick={() => dismiss("decline")}>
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
