import type { ShownSection } from "../protocol/state.js";
import { CommandButton, Row, showNotice } from "./parts/command.js";
import { Icon } from "./parts/icon.js";
import { act, tell } from "./socket.js";

type Input = NonNullable<ShownSection["input"]>;

const Filter = ({ input: { label, placeholder = label, value, run } }: { input: Input }) => (
  <input
    type="search"
    aria-label={label}
    placeholder={placeholder}
    // The host's copy lags behind the typing.
    ref={(element) => {
      if (element && element !== document.activeElement) element.value = value ?? "";
    }}
    onInput={(event) => tell(run, { text: event.currentTarget.value })}
  />
);

function LineForm({ input: { label, placeholder, verb, select, run } }: { input: Input }) {
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const { text, choice } = Object.fromEntries(new FormData(event.currentTarget));
    if (typeof text === "string")
      act(run, { text, choice: typeof choice === "string" ? choice : undefined }, showNotice);
  }
  return (
    <form class="line-form" onSubmit={submit}>
      {select && (
        <select name="choice" aria-label={select.label} hidden={select.options.length < 2}>
          {select.options.map(({ value, title }) => (
            <option key={value} value={String(value)}>
              {title}
            </option>
          ))}
        </select>
      )}
      <input name="text" required aria-label={label} placeholder={placeholder} autocomplete="off" />
      <button type="submit" class="icon-button" aria-label={verb} title={verb}>
        <Icon name="arrow" />
      </button>
    </form>
  );
}

const Section = ({ section: { title, action, rows, input, hint } }: { section: ShownSection }) => (
  <section aria-label={title}>
    <header>
      <h2>{title}</h2>
      {action && <CommandButton command={action} />}
    </header>
    {input && input.verb === undefined && <Filter input={input} />}
    {rows.map((row) => (
      <Row key={row.run} command={row} />
    ))}
    {input?.verb !== undefined && <LineForm input={input} />}
    {hint && <p class="hint">{hint}</p>}
  </section>
);

export const Sidebar = ({ sections }: { sections: readonly ShownSection[] }) => (
  <nav class="sidebar" aria-label="Sidebar">
    {sections.map((section) => (
      <Section key={section.title} section={section} />
    ))}
  </nav>
);
