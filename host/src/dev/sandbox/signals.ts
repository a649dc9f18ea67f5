import * as z from "zod/mini";
import type { Signal } from "../protocol/frame.js";

const at = z.optional(z.object({ file: z.string(), line: z.number(), column: z.number() }));

/** An App can influence all but the type of a signal, by replacing what the frame script reads. */
export const signalShape: z.ZodMiniType<Signal> = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["hello", "click", "scripted-click", "blur", "form-blocked", "escape"]) }),
  z.object({ type: z.literal("csp"), directive: z.string(), blocked: z.string(), sample: z.string(), at }),
  z.object({ type: z.literal("load-failed"), element: z.string(), address: z.string() }),
  z.object({ type: z.literal("script-error"), message: z.string(), stack: z.optional(z.string()), at }),
  z.object({ type: z.literal("register-tool"), id: z.number(), tool: z.unknown() }),
  z.object({ type: z.literal("withdraw-tool"), id: z.number() }),
  z.object({
    type: z.literal("tool-answer"),
    call: z.number(),
    result: z.optional(z.unknown()),
    error: z.optional(z.string()),
  }),
]);
