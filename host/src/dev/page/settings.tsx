import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Primitive } from "../protocol/fields.js";
import type { ShownSetting, ShownSettingButton, ShownSettings } from "../protocol/state.js";
import { numberIn } from "./forms/numbers.js";
import { runCommand } from "./parts/command.js";
import { useId } from "./parts/id.js";
import { Sheet } from "./parts/sheet.js";
import { act, ask } from "./socket.js";
import { isPending, showFailure } from "./store.js";

function Setting({ setting: { field, value: saved, save: handle } }: { setting: ShownSetting }) {
  const id = useId();
  const [edited, setEdited] = useState<Primitive>();
  const [problem, setProblem] = useState<string>();
  // A failure needs another place once the sheet has closed, whichever of the two comes first.
  const unsaved = useRef<{ isClosed?: boolean; reason?: string | undefined }>({}).current;
  const tellUnsaved = () =>
    unsaved.isClosed && unsaved.reason && showFailure(`${field.title} was not saved. ${unsaved.reason}`);
  useLayoutEffect(
    () => () => {
      unsaved.isClosed = true;
      tellUnsaved();
    },
    [],
  );
  const value = edited ?? saved;
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const common = { id, "aria-describedby": `${id}-note`, "aria-invalid": problem !== undefined };

  /** Refused text stays, to be corrected. A switch or a list goes back to what the server has. */
  async function save(entered: Primitive, isTyped = false): Promise<void> {
    setEdited(entered);
    setProblem((unsaved.reason = undefined));
    try {
      await ask(handle, { value: field.control === "number" ? numberIn(String(entered)) : entered });
    } catch (error) {
      setProblem((unsaved.reason = error instanceof Error ? error.message : String(error)));
      tellUnsaved();
      if (isTyped) return;
    }
    setEdited((latest) => (latest === entered ? undefined : latest));
  }

  return (
    <div class="setting">
      <div>
        <label for={id}>{field.title}</label>
        <p id={`${id}-note`} class={problem ? "error" : "hint"} aria-live="polite">
          {problem ?? field.description}
        </p>
      </div>
      {field.control === "switch" ? (
        <input
          {...common}
          type="checkbox"
          role="switch"
          checked={value === true}
          onChange={(event) => save(event.currentTarget.checked)}
        />
      ) : field.control === "choice" ? (
        <select
          {...common}
          value={text}
          onChange={(event) => save(field.choices?.[event.currentTarget.selectedIndex]?.value ?? "")}
        >
          {field.choices?.map(({ value, title }) => (
            <option key={value} value={String(value)}>
              {title}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          inputMode={field.control === "number" ? "decimal" : "text"}
          value={text}
          onInput={(event) => setEdited(event.currentTarget.value)}
          onChange={(event) => save(event.currentTarget.value, true)}
        />
      )}
    </div>
  );
}

const Action = ({ button: { title, description, status, command } }: { button: ShownSettingButton }) => (
  <div class="setting">
    <div>
      {title}
      <p class="hint">{description}</p>
      <p class={status?.failed ? "error" : "hint"} role="status">
        {status?.text}
      </p>
    </div>
    <button
      type="button"
      class="button"
      aria-label={`${command.label} ${title}`}
      aria-busy={isPending(command.run)}
      onClick={() => runCommand(command)}
    >
      {command.label}
    </button>
  </div>
);

export function SettingsSheet({ settings }: { settings: ShownSettings }) {
  function close(): void {
    // Leaving a field saves what was typed in it.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    act(settings.close, undefined);
  }
  return (
    <Sheet title="Settings" onClose={close}>
      <div class="sheet-body">
        {settings.groups.map(({ title, items }, index) => (
          <section key={index} aria-label={title}>
            <h3>{title}</h3>
            {items.map((item) =>
              "command" in item ? (
                <Action key={item.command.run} button={item} />
              ) : (
                <Setting key={item.save} setting={item} />
              ),
            )}
          </section>
        ))}
        {settings.groups.length === 0 && <p class="hint">The server has no settings to show.</p>}
      </div>
    </Sheet>
  );
}
