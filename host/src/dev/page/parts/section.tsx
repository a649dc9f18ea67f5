import type { ComponentChildren } from "preact";
import { type IconName, Picture } from "./icon.js";

interface SectionProps {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export const Section = ({ title, action, children }: SectionProps) => (
  <section aria-label={title}>
    <header>
      <h2>{title}</h2>
      {action}
    </header>
    {children}
  </section>
);

interface RowProps {
  icon: IconName;
  image?: string | undefined;
  label: string;
  tooltip?: string | undefined;
  current?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export const Row = ({ icon, image, label, tooltip = label, current, disabled, onClick }: RowProps) => (
  <button
    type="button"
    class="row"
    title={tooltip}
    aria-current={current}
    disabled={disabled}
    onClick={onClick}
  >
    <Picture src={image} fallback={icon} />
    <span class="clip">{label}</span>
  </button>
);
