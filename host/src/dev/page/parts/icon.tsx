import { type IconName, icons } from "../../protocol/icons.js";

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={icons[name]} />
  </svg>
);

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  tooltip?: string | undefined;
  pressed?: boolean;
}

export const IconButton = ({ icon, label, tooltip = label, onClick, pressed }: ButtonProps) => (
  <button
    type="button"
    class="icon-button"
    title={tooltip}
    aria-label={label}
    aria-pressed={pressed}
    onClick={onClick}
  >
    <Icon name={icon} />
  </button>
);

function usesTextColour(src: string): boolean {
  const [, isBase64, data = ""] = /^data:image\/svg\+xml[^,]*?(;base64)?,(.*)/is.exec(src) ?? [];
  try {
    return /currentcolor/i.test(isBase64 ? atob(data) : data);
  } catch {
    return false;
  }
}

/** An image that a server or an App names. An `http:` address could reach this machine, so none is loaded. */
export function Picture({ src, fallback }: { src: string | undefined; fallback: IconName }) {
  if (!src || !/^(?:data:image\/|https:)/i.test(src)) return <Icon name={fallback} />;
  if (usesTextColour(src))
    return <span class="icon stencil" style={{ maskImage: `url("${CSS.escape(src)}")` }} />;
  return <img class="picture" src={src} alt="" />;
}
