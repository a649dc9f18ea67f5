import { IconButton, Picture } from "../parts/icon.js";
import { type ControlProps, listOf, toggled } from "./entries.js";

function Suggestions({ field, entry, onChange }: ControlProps) {
  const chosen = listOf(entry);
  const { choices = [] } = field;
  if (choices.length === 0) return null;
  return (
    <div class="suggestions">
      {choices.map(({ value, title, description, image }) => (
        <button
          key={value}
          type="button"
          class="button"
          title={description}
          aria-pressed={chosen.includes(value)}
          onClick={() => onChange(field.multiple ? toggled(chosen, value) : value)}
        >
          {choices.some((choice) => choice.image) && <Picture src={image} fallback="image" />}
          {title}
        </button>
      ))}
    </div>
  );
}

export function TextControl(props: ControlProps) {
  const { field, entry = "", onChange } = props;
  return (
    <>
      <input
        aria-label={field.title}
        aria-required={field.required}
        inputMode={field.control === "number" ? "decimal" : "text"}
        placeholder={field.example}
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
  const list = listOf(entry).map(String);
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

export const JsonControl = ({ field, entry = "", onChange }: ControlProps) => (
  <textarea
    aria-label={field.title}
    rows={3}
    spellcheck={false}
    placeholder={`JSON${field.example ? `, such as ${field.example}` : ""}`}
    value={String(entry)}
    onInput={(event) => onChange(event.currentTarget.value)}
  />
);
