import { useState } from "preact/hooks";
import type { Choice, Primitive } from "../../protocol/fields.js";
import { IconButton, Picture } from "../parts/icon.js";
import { useId } from "../parts/id.js";
import { act } from "../socket.js";
import { previewed } from "../store.js";
import { type ControlProps, listOf, toggled } from "./entries.js";

function Upload({ form, field, onAdd }: ControlProps & { onAdd: (choice: Choice) => void }) {
  const [addable, setAddable] = useState<readonly Choice[]>();
  const kind = field.upload;
  const [picked, setPicked] = useState(0);

  function add(): void {
    const choice = addable?.[picked];
    if (choice) onAdd(choice);
    else if (form) act(form.addable, { field: field.name }, setAddable);
  }

  return (
    <div class="list-line">
      {addable && addable.length > 0 && (
        <select
          aria-label={`The ${kind} to add`}
          onChange={(event) => setPicked(event.currentTarget.selectedIndex)}
        >
          {addable.map(({ value, title }) => (
            <option key={value}>{title}</option>
          ))}
        </select>
      )}
      <button type="button" class="button" onClick={add}>
        {addable?.length ? "Add" : `Add a ${kind}…`}
      </button>
      {addable?.length === 0 && (
        <p class="hint" role="status">
          Nothing in the preview's --folder fits.
        </p>
      )}
    </div>
  );
}

/** Options or resources. In an implicit selection, all that is listed is the answer. */
export function Choices(props: ControlProps) {
  const { form, field, entry, onChange } = props;
  const group = useId();
  const [added, setAdded] = useState<readonly Choice[]>([]);
  const chosen = listOf(entry);
  const { isImplicit, choices = [] } = field;
  const offered = [...choices, ...added];
  // Once one choice has an image, those without get a fallback.
  const showsImages = choices.some(({ image }) => image);
  const choose = (value: Primitive) => onChange(field.multiple ? toggled(chosen, value) : value);

  function add(choice: Choice): void {
    if (!offered.some(({ value }) => value === choice.value)) setAdded([...added, choice]);
    if (!chosen.includes(choice.value)) choose(choice.value);
  }

  const preview = ({ value, title }: Choice) =>
    form &&
    act(form.preview, { field: field.name, value: String(value) }, (contents) => {
      previewed.value = contents && { title, contents };
    });

  return (
    <>
      <div class="choices" data-images={showsImages}>
        {offered
          .filter(({ value }) => !isImplicit || chosen.includes(value))
          .map((choice) => (
            <div key={choice.value} class="choice">
              <label>
                {!isImplicit && (
                  <input
                    type={field.multiple ? "checkbox" : "radio"}
                    name={group}
                    checked={chosen.includes(choice.value)}
                    onChange={() => choose(choice.value)}
                  />
                )}
                {showsImages && (
                  <span class="thumbnail">
                    <Picture src={choice.image} fallback="image" />
                  </span>
                )}
                <span>
                  {choice.title}
                  {choice.description && <span class="hint">{choice.description}</span>}
                </span>
              </label>
              {choice.hasPreview && (
                <IconButton icon="eye" label={`Preview ${choice.title}`} onClick={() => preview(choice)} />
              )}
              {isImplicit && (
                <IconButton
                  icon="close"
                  label={`Remove ${choice.title}`}
                  onClick={() => choose(choice.value)}
                />
              )}
            </div>
          ))}
      </div>
      {field.upload && <Upload {...props} onAdd={add} />}
      {!field.multiple && !field.required && entry !== undefined && (
        <button type="button" class="button quiet" onClick={() => onChange(undefined)}>
          Choose none
        </button>
      )}
    </>
  );
}
