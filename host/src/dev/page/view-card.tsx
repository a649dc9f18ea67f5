import type { ShownView } from "../protocol/state.js";
import { AppFrame } from "./parts/app-frame.js";
import { CommandButton } from "./parts/command.js";

interface Props {
  view: ShownView;
  /** Called after an action that may have removed the card, and with it the focus. */
  onGone: () => void;
}

export function ViewCard({ view, onGone }: Props) {
  const { title, subtitle, badge, findings, buttons, reload, close } = view;
  return (
    <article
      class="card view"
      aria-label={title}
      data-border={view.border}
      data-mode={view.displayMode}
      hidden={!view.isShown}
    >
      <header>
        <h2 class="clip">{title}</h2>
        {subtitle !== title && <code class="clip hint">{subtitle}</code>}
        <span class="spacer" />
        {findings.length > 0 && (
          <span class="badge bad">{findings.length === 1 ? "1 problem" : `${findings.length} problems`}</span>
        )}
        {badge && <span class={`badge ${badge.tone ?? ""}`}>{badge.label}</span>}
        {[...buttons, reload, close].map((command) => (
          <CommandButton key={command.run} command={command} then={onGone} />
        ))}
      </header>
      <AppFrame view={view} />
    </article>
  );
}
