import * as z from "zod/mini";
import type { Csp } from "../../core/csp.js";
import { framePath, type Signal } from "../protocol/frame.js";
import type { Note } from "./journal.js";

/** An App can influence all but the type of a signal, by replacing what the frame script reads. */
export const signalShape: z.ZodMiniType<Signal> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["hello", "click", "scripted-click", "blur", "form-blocked"]) }),
  z.object({ type: z.literal("csp"), directive: z.string(), blocked: z.string(), isRelative: z.boolean() }),
  z.object({ type: z.literal("script-error"), message: z.string(), stack: z.optional(z.string()) }),
  z.object({ type: z.literal("register-tool"), id: z.number(), tool: z.unknown() }),
  z.object({ type: z.literal("withdraw-tool"), id: z.number() }),
  z.object({
    type: z.literal("tool-answer"),
    call: z.number(),
    result: z.optional(z.unknown()),
    error: z.optional(z.string()),
  }),
]);

function listFor(directive: string): keyof Csp | undefined {
  if (directive === "connect-src") return "connectDomains";
  if (directive === "frame-src") return "frameDomains";
  if (directive === "base-uri") return "baseUriDomains";
  return /^(?:script|style|img|media|font)-src/.test(directive) ? "resourceDomains" : undefined;
}

/** Libraries try `eval` to see whether they may. One that needs it throws, which is reported too. */
export const evalNote: Note = {
  level: "warning",
  tag: "CSP",
  title: "script-src",
  summary: "Blocked eval. That is harmless if a library only tried it, as zod does unless `jitless` is set.",
};

type Block = Extract<Signal, { type: "csp" }>;

function explain({ directive, blocked, isRelative }: Block): string {
  const url = URL.canParse(blocked) ? new URL(blocked) : undefined;
  if (url && isRelative) {
    const path = url.pathname.replace(framePath, "");
    return `Blocked ${path}. An App is one document with no site behind it: inline this, or use a full address on a declared origin.`;
  }
  // The browser names only the scheme of these.
  if (blocked === "blob" || blocked === "data") {
    const what = directive === "worker-src" ? "a worker" : "a load";
    return `Blocked ${what} from a ${blocked}: address, which no declaration allows in ${directive}.`;
  }
  const list = listFor(directive);
  return list && url && url.origin !== "null"
    ? `Blocked ${blocked}. Add ${url.origin} to _meta.ui.csp.${list} of the item that resources/read returns.`
    : `Blocked ${blocked}. No declaration allows this.`;
}

export function cspNote(block: Block, policy: string): Note {
  const detail = `The frame's policy:\n${policy.replaceAll("; ", "\n")}`;
  return { level: "error", tag: "CSP", title: block.directive, summary: explain(block), detail };
}

export function errorNote({ message, stack }: Extract<Signal, { type: "script-error" }>): Note {
  const summary = message.includes("'allow-same-origin'")
    ? `${message} The preview gives no App storage or cookies, though a real host may. Catch this error.`
    : message;
  return { level: "error", tag: "App error", title: "uncaught", summary, detail: stack || undefined };
}

export const formBlockedNote: Note = {
  level: "warning",
  tag: "Sandbox",
  title: "form",
  summary: "This host's frames can't submit a form, so no submit event fires. Handle the button's click.",
};
