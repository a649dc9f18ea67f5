import type { FrameFeatures, Signal } from "../protocol/frame.js";

/** Reports what would otherwise show only in the browser's console. */
export function watchProblems(tell: (signal: Signal) => void, { sandbox }: FrameFeatures): void {
  const tellError = (error: unknown) =>
    tell({ type: "script-error", message: String(error), stack: error instanceof Error ? error.stack : "" });

  const ownSite = `${location.protocol}//${location.host}/`;
  addEventListener(
    "securitypolicyviolation",
    ({ effectiveDirective: directive, blockedURI: blocked }) =>
      tell({ type: "csp", directive, blocked, isRelative: `${blocked}/`.startsWith(ownSite) }),
    true,
  );
  addEventListener("error", ({ error, message }) => {
    // Browsers report this one for any element that resizes itself, and nothing has failed.
    if (!message.startsWith("ResizeObserver loop")) tellError(error ?? message);
  });
  addEventListener("unhandledrejection", ({ reason }) => tellError(reason));

  if (sandbox.includes("allow-forms")) return;
  addEventListener("click", ({ target, defaultPrevented }) => {
    const button = target instanceof Element ? target.closest<HTMLButtonElement>("button, input") : null;
    if (button?.form && button.type === "submit" && !defaultPrevented) tell({ type: "form-blocked" });
  });
}
