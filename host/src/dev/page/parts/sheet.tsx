import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon.js";
import { useId } from "./id.js";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog over the simulated host alone, so that the log stays within reach. */
export function Sheet({ title, onClose, children }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    (
      sheet.current?.querySelector<HTMLElement>("[data-first] :is(input, textarea, select)") ?? sheet.current
    )?.focus();
    // What lies beneath is inert until the render that removes this sheet has ended.
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);
  useLayoutEffect(() => {
    // On the window, since the focus may be anywhere. Every sheet but the top one is inert.
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Escape" || event.repeat || event.isComposing) return;
      if (event.defaultPrevented || sheet.current?.closest("[inert]")) return;
      event.preventDefault();
      onClose();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [onClose]);
  return (
    <div ref={sheet} class="sheet" role="dialog" aria-labelledby={titleId} tabIndex={-1}>
      <header>
        <h2 id={titleId}>{title}</h2>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      {children}
    </div>
  );
}
