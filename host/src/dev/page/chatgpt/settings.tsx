import { useId, useState } from "preact/hooks";
import type { SettingButton, SettingControl } from "../../../chatgpt/settings/layout.js";
import type { ShownSettings } from "../../protocol/state.js";
import { numberIn } from "../parts/number.js";
import { Sheet } from "../parts/sheet.js";
import { act, ask } from "../socket.js";
import { settingsOpen } from "../store.js";

type Value = string | number | boolean;

function Setting({ control: { property, setting }, saved }: { control: SettingControl; saved: unknown }) {
  const id = useId();
  const [edited, setEdited] = useState<Value>();
  const [problem, setProblem] = useState<string>();
  const value = edited ?? saved;
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  const common = { id, "aria-describedby": `${id}-note`, "aria-invalid": problem !== undefined };

  /** Refused text stays, to be corrected. A switch or a list goes back to what the server has. */
  async function save(entered: Value, isTyped = false): Promise<void> {
    setEdited(entered);
    setProblem(undefined);
    try {
      const isNumber = typeof entered === "string" && setting.type !== "string";
      await ask("changeSetting", { name: property, value: isNumber ? numberIn(entered) : entered });
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
      if (isTyped) return;
    }
    setEdited((latest) => (latest === entered ? undefined : latest));
  }

  return (
    <div class="setting">
      <div>
        <label for={id}>{setting.title}</label>
        <p id={`${id}-note`} class={problem ? "error" : "hint"} aria-live="polite">
          {problem ?? setting.description}
        </p>
      </div>
      {setting.type === "boolean" ? (
        <input
          {...common}
          type="checkbox"
          role="switch"
          checked={value === true}
          onChange={(event) => save(event.currentTarget.checked)}
        />
      ) : setting.type === "string" && setting.enum ? (
        <select {...common} value={text} onChange={(event) => save(event.currentTarget.value)}>
          {setting.enum.map((option) => (
            <option key={option} value={option}>
              {option}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          inputMode={setting.type === "string" ? "text" : "decimal"}
          value={text}
          onInput={(event) => setEdited(event.currentTarget.value)}
          onChange={(event) => save(event.currentTarget.value, true)}
        />
      )}
    </div>
  );
}

function Action({
  button: { tool, title, description, opensApp },
  settings,
}: {
  button: SettingButton;
  settings: ShownSettings;
}) {
  const { status, tooltip } = settings.buttons.find((button) => button.tool === tool) ?? {};
  const verb = opensApp ? "Open" : "Run";
  return (
    <div class="setting">
      <div>
        {title}
        <p class="hint">{description}</p>
        <p class={status === "failed" ? "error" : "hint"} role="status">
          {status === "running" ? "Running…" : tooltip}
        </p>
      </div>
      <button
        type="button"
        class="button"
        aria-label={`${verb} ${title}`}
        aria-disabled={status === "running"}
        onClick={() => status !== "running" && act("pressSetting", { tool })}
      >
        {verb}
      </button>
    </div>
  );
}

export const SettingsSheet = ({ settings }: { settings: ShownSettings }) => (
  <Sheet title="Settings" onClose={() => (settingsOpen.value = false)}>
    <div class="sheet-body">
      {settings.groups.map(({ title, items }, index) => (
        <section key={index} aria-label={title}>
          <h3>{title}</h3>
          {items.map((item) =>
            item.kind === "tool" ? (
              <Action key={`tool ${item.tool}`} button={item} settings={settings} />
            ) : (
              <Setting
                key={`property ${item.property}`}
                control={item}
                saved={settings.values[item.property]}
              />
            ),
          )}
        </section>
      ))}
      {settings.groups.length === 0 && <p class="hint">The server has no settings to show.</p>}
    </div>
  </Sheet>
);
