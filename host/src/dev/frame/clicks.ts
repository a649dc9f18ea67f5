import type { Signal } from "../protocol/frame.js";

/** A click follows its pointer or key event at once. A tap's may wait for a second tap. */
const longestGapMs = 1000;

/**
 * Reports clicks before the App sees them, so that the report is ahead of the call that it approves.
 * These are the window's first capturing listeners, and use nothing that an App can replace.
 */
export function watchClicks(tell: (signal: Signal) => void): void {
  const now = performance.now.bind(performance);
  const listen = (type: string, listener: (event: Event) => void) => addEventListener(type, listener, true);
  let gestureAt: number | undefined;

  for (const type of ["pointerup", "keydown", "keyup"]) {
    listen(type, ({ isTrusted }) => {
      if (isTrusted) gestureAt = now();
    });
  }
  listen("click", ({ isTrusted }) => {
    if (!isTrusted) return tell({ type: "scripted-click" });
    // One gesture is one click, though the browser adds a trusted click of its own for a label's control.
    if (gestureAt !== undefined && now() - gestureAt <= longestGapMs) tell({ type: "click" });
    gestureAt = undefined;
  });
  addEventListener("blur", () => tell({ type: "blur" }));
}
