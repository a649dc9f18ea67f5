import { useEffect, useRef } from "preact/hooks";
import type { Field as FieldData, FieldIssue } from "../../protocol/fields.js";
import type { ShownForm } from "../../protocol/state.js";
import { useId } from "../parts/id.js";
import { Choices } from "./choices.js";
import type { ControlProps, Entries } from "./entries.js";
import { JsonControl, TextControl, TextList } from "./text.js";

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
      return <Choices {...props} />;
    case "json":
      return <JsonControl {...props} />;
  }
}

function Field({ problem, ...props }: ControlProps & { problem: string | undefined }) {
  const id = useId();
  const { title, required, description } = props.field;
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
      {description && (
        <p id={`${id}-note`} class="hint">
          {description}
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

interface Props {
  form?: ShownForm;
  fields: readonly FieldData[];
  entries: Entries;
  /** Those of the last attempt. Each is shown until its field is edited. */
  issues: readonly FieldIssue[];
  onChange: (entries: Entries) => void;
}

export function Fields({ form, fields, entries, issues, onChange }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const attempt = useRef({ issues, entries });
  if (attempt.current.issues !== issues) attempt.current = { issues, entries };
  useEffect(() => {
    list.current?.querySelector<HTMLElement>("[data-invalid=true] :is(input, textarea, button)")?.focus();
  }, [issues]);
  const problemOf = (name: string) =>
    entries.get(name) === attempt.current.entries.get(name)
      ? issues.find(({ field }) => field === name)?.message
      : undefined;
  return (
    <div ref={list} class="slot">
      {fields.map((field) => (
        <Field
          key={field.name}
          form={form}
          field={field}
          entry={entries.get(field.name)}
          problem={problemOf(field.name)}
          onChange={(entry) => onChange(new Map(entries).set(field.name, entry))}
        />
      ))}
    </div>
  );
}
