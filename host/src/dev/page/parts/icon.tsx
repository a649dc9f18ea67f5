const paths = {
  app: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  arrow: "M5 12h14M13 6l6 6-6 6",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  close: "M6 6l12 12M18 6L6 18",
  collapse: "M20 10h-6V4M4 14h6v6M14 10l6-6M10 14l-6 6",
  expand: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  image: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4",
  log: "M3 5h18v14H3zM15 5v14",
  moon: "M20 14A8.2 8.2 0 1110 4a6.8 6.8 0 0010 10z",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  reload: "M20 12a8 8 0 11-2.5-5.8L20 9M20 4v5h-5",
  send: "M12 19V5M6 11l6-6 6 6",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4.5h4v5h-4zM7 14.5h4v5H7z",
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M19 19l-1.5-1.5M5 19l1.5-1.5M19 5l-1.5 1.5",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
};

export type IconName = keyof typeof paths;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={paths[name]} />
  </svg>
);

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  pressed?: boolean;
}

export const IconButton = ({ icon, label, onClick, pressed }: ButtonProps) => (
  <button
    type="button"
    class="icon-button"
    title={label}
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
