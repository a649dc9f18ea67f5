import { listFor } from "../../core/csp.js";
import { framePath, type Position, type SignalOf } from "../protocol/frame.js";
import type { AppFinding } from "./findings.js";
import type { FrameHooks } from "./hooks.js";

/** The document that a frame was given. */
export interface LoadedDocument {
  readonly url: string;
  /** The App's own name for it. */
  readonly uri: string;
  readonly policy: string;
  /** How many characters the preview put before the App's first line. */
  readonly inserted: number;
}

function locationOf(at: Position | undefined, { url, uri, inserted }: LoadedDocument): string | undefined {
  if (!at?.line) return undefined;
  const isOwn = at.file === url;
  const column = isOwn && at.line === 1 ? at.column - inserted : at.column;
  const place = column > 0 ? `line ${at.line}, column ${column}` : `line ${at.line}`;
  return `${place} of ${isOwn ? uri : at.file || "code made at run time"}`;
}

function firstPositionIn(stack = ""): Position | undefined {
  const [, file, line, column] = /(https?:[^\s()]+):(\d+):(\d+)\)?$/m.exec(stack.slice(0, 4000)) ?? [];
  return file === undefined ? undefined : { file, line: Number(line), column: Number(column) };
}

/** The address as the App wrote it, if that was relative to its document. */
function relativePath(address: string, { url }: LoadedDocument): string | undefined {
  if (!URL.canParse(address) || !url) return undefined;
  const { host, pathname } = new URL(address);
  return host === new URL(url).host ? pathname.replace(framePath, "") : undefined;
}

const relativeFix =
  "An App is one document with no site behind it: inline this, or use a full address on a declared origin.";

function fixForBlocked(address: string, directive: string, hooks: FrameHooks): string {
  const origin = URL.canParse(address) ? new URL(address).origin : "null";
  const list = listFor(directive);
  if (!list || origin === "null") return "No declaration allows this, so the App must do without it.";
  return (
    hooks.whyNotDeclare?.(origin, list) ??
    `Add ${origin} to _meta.ui.csp.${list} of the item that resources/read returns.`
  );
}

const isEval = ({ blocked }: SignalOf<"csp">): boolean => blocked === "eval" || blocked === "wasm-eval";

/** Libraries such as zod compile an empty function to see whether they may, and then do without. */
export const isEvalProbe = (block: SignalOf<"csp">): boolean =>
  block.blocked === "eval" && /^(?:\(function anonymous\()?[\s(){}]*$/.test(block.sample);

const blockedEval = {
  rule: "blocked-eval",
  subject: "script-src",
  directive: "script-src",
  message: "Blocked code that the App makes at run time, with eval, new Function or WebAssembly.",
  fix: "No declaration allows this. Whatever needs that code fails, even if the App catches the error.",
  referenceAllows: true,
};

export function blockedLoad(block: SignalOf<"csp">, document: LoadedDocument, hooks: FrameHooks): AppFinding {
  const { directive, blocked } = block;
  const context = {
    location: locationOf(block.at, document),
    detail: `The frame's policy:\n${document.policy.replaceAll("; ", "\n")}`,
  };
  if (isEval(block)) return { ...blockedEval, ...context, severity: "warning" };
  const relative = relativePath(blocked, document);
  // The browser names only the scheme of these.
  const isLocal = blocked === "blob" || blocked === "data";
  const kind = directive === "worker-src" ? "worker" : directive.startsWith("script-src") ? "script" : "load";
  const address = relative ?? (isLocal ? `${blocked}:` : blocked);
  return {
    ...context,
    rule: "blocked-load",
    severity: "error",
    subject: directive,
    directive,
    address,
    message: isLocal ? `Blocked a ${kind} from a ${address} address.` : `Blocked ${address}.`,
    fix: relative === undefined ? fixForBlocked(blocked, directive, hooks) : relativeFix,
    referenceAllows: isLocal && kind !== "load",
  };
}

export function failedLoad(signal: SignalOf<"load-failed">, document: LoadedDocument): AppFinding {
  const relative = relativePath(signal.address, document);
  const address = relative ?? signal.address;
  return {
    rule: "failed-load",
    severity: relative !== undefined || signal.element === "script" ? "error" : "warning",
    subject: signal.element,
    address,
    message: `Could not load ${address}.`,
    fix:
      relative === undefined
        ? "The CSP allows it. Check that its server is up and has it, and for a module that it sends CORS headers."
        : relativeFix,
  };
}

export function uncaughtError(signal: SignalOf<"script-error">, document: LoadedDocument): AppFinding {
  const { message, stack, at = firstPositionIn(stack) } = signal;
  const context = {
    severity: "error" as const,
    location: locationOf(at, document),
    detail: stack?.replaceAll(document.url, document.uri) || undefined,
  };
  if (/^(?:EvalError|CompileError):.*(?:unsafe-eval|CSP)/s.test(message))
    return { ...blockedEval, ...context };
  const fix = message.includes("'allow-same-origin'")
    ? "This host gives its Apps no storage or cookies. Catch this error, and keep the state on the server."
    : "";
  return { ...context, rule: "uncaught-error", subject: document.uri, message, fix };
}

export const blockedForm: AppFinding = {
  rule: "blocked-form",
  severity: "warning",
  subject: "form",
  message: "This host's frames can't submit a form, so no submit event fires.",
  fix: "Handle the button's click.",
};
