import { IconButton, Picture } from "../parts/icon.js";
import { type ControlProps, listOf, toggled } from "./entries.js";

const examples = new Map([
  ["email", "name@example.com"],
  ["uri", "https://example.com"],
  ["date", "2026-01-31"],
  ["date-time", "2026-01-31T09:30:00Z"],
]);

function Suggestions({ field, entry, onChange }: ControlProps) {
  const chosen = listOf(entry);
  if (field.choices.length === 0) return null;
  return (
    <div class="suggestions">
      {field.choices.map(({ value, title, description, thumbnail }) => (
        <button
          key={value}
          type="button"
          class="button"
          title={description}
          aria-pressed={chosen.includes(value)}
          onClick={() => onChange(field.multiple ? toggled(chosen, value) : value)}
        >
          {field.showsImages && <Picture src={thumbnail?.src} fallback="image" />}
          {title}
        </button>
      ))}
    </div>
  );
}

export function TextControl(props: ControlProps) {
  const { field, entry = "", onChange } = props;
  const { schema } = field;
  return (
    <>
      <input
        aria-label={field.title}
        aria-required={field.required}
        inputMode={field.control === "number" ? "decimal" : "text"}
        placeholder={"format" in schema ? examples.get(String(schema.format)) : undefined}
        value={String(entry)}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <Suggestions {...props} />
    </>
  );
}

export function TextList(props: ControlProps) {
  const { field, entry, onChange } = props;
  // A blank line at the end takes the next item.
  const list = listOf(entry);
  const lines = list.at(-1) === "" ? list : [...list, ""];
  return (
    <>
      {lines.map((value, index) => (
        <div key={index} class="list-line">
          <input
            aria-label={`${field.title} ${index + 1}`}
            placeholder="Add an item"
            value={value}
            onInput={(event) =>
              onChange(lines.with(index, event.currentTarget.value).filter((line, at) => line || at <= index))
            }
          />
          {index < lines.length - 1 && (
            <IconButton
              icon="close"
              label={`Remove ${value}`}
              onClick={() => onChange(list.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      <Suggestions {...props} />
    </>
  );
}
