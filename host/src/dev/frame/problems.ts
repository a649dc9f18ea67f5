import type { FrameFeatures, Signal } from "../protocol/frame.js";

/** An element's error may come before the report that the policy blocked it. */
const reportLagMs = 100;

function addressOf(element: Element): string {
  if (element instanceof HTMLLinkElement) return element.href;
  return "src" in element && element.getAttribute("src") ? String(element.src) : "";
}

/** Reports what would otherwise show only in the browser's console. */
export function watchProblems(tell: (signal: Signal) => void, { sandbox }: FrameFeatures): void {
  const blocked = new Set<string>();
  const later = setTimeout.bind(window);
  const describe = (error: unknown) => ({
    type: "script-error" as const,
    message: String(error),
    stack: error instanceof Error ? error.stack : "",
  });

  function onLoadFailure(element: Element): void {
    const [address = ""] = addressOf(element).split("#");
    if (!address.startsWith("http")) return;
    later(() => {
      // Of a frame's address, the browser reports only the origin.
      if (blocked.has(address) || blocked.has(new URL(address).origin)) return;
      tell({ type: "load-failed", element: element.localName, address });
    }, reportLagMs);
  }

  addEventListener(
    "securitypolicyviolation",
    ({ effectiveDirective: directive, blockedURI, sample, sourceFile, lineNumber, columnNumber }) => {
      blocked.add(blockedURI);
      const at = { file: sourceFile, line: lineNumber, column: columnNumber };
      tell({ type: "csp", directive, blocked: blockedURI, sample, at });
    },
    true,
  );
  addEventListener(
    "error",
    ({ target, error, message, filename: file, lineno: line, colno: column }) => {
      if (target instanceof Element) return onLoadFailure(target);
      // Browsers report this one for any element that resizes itself, and nothing has failed.
      if (message.startsWith("ResizeObserver loop")) return;
      tell({ ...describe(error ?? message), at: { file, line, column } });
    },
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => tell(describe(reason)));

  if (sandbox.includes("allow-forms")) return;
  addEventListener("click", ({ target, defaultPrevented }) => {
    const button = target instanceof Element ? target.closest<HTMLButtonElement>("button, input") : null;
    if (button?.form && button.type === "submit" && !defaultPrevented) tell({ type: "form-blocked" });
  });
}
