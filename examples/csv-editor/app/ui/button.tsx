const icons = {
  undo: "M7 4 3.5 7.5 7 11M4 7.5h8a4 4 0 0 1 0 8H8",
  redo: "m13 4 3.5 3.5L13 11m3-3.5H8a4 4 0 0 0 0 8h4",
  reload: "M16 10a6 6 0 1 1-2-4.5L16 7.5m0-4v4h-4",
  plus: "M10 4.5v11M4.5 10h11",
  addRow: "M3.5 4h13v5h-13zM10 12v5m-2.5-2.5h5",
  addColumn: "M4 3.5h5v13H4zM12 10h5m-2.5-2.5v5",
  trash: "M4 6h12M8 6V4h4v2M5.5 6l.5 10h8l.5-10",
  file: "M11 3H5v14h10V7zm0 0v4h4",
  expand: "M12 4h4v4m0-4-5 5m-3 7H4v-4m0 4 5-5",
  collapse: "M15 9h-4V5m0 4 5-5M5 11h4v4m0-4-5 5",
  previous: "m12 5-5 5 5 5",
  next: "m8 5 5 5-5 5",
  close: "m6 6 8 8m0-8-8 8",
};

interface ButtonProps {
  label: string;
  /** Shown in place of the label, which then is the name and the tooltip. */
  icon?: keyof typeof icons;
  primary?: boolean;
  disabled?: boolean;
  onPress: () => unknown;
}

export function Button({ label, icon, primary, disabled, onPress }: ButtonProps) {
  return (
    // With `disabled`, a button that has just done its work would drop the keyboard's focus.
    <button
      type="button"
      class={icon ? "icon" : primary ? "primary" : undefined}
      aria-label={icon && label}
      title={icon && label}
      aria-disabled={disabled}
      onClick={() => disabled || onPress()}
    >
      {icon ? (
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <path d={icons[icon]} />
        </svg>
      ) : (
        label
      )}
    </button>
  );
}
