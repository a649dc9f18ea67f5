import { ExtensionError, needsClick } from "@extgen/sdk/app";
import * as z from "zod";
import { UserError } from "../shared/user-error.js";

const FailedResult = z.object({ isError: z.literal(true) });

const byCode: Record<string, string> = {
  "not-connected": "The editor has lost its connection. Copy any unsaved edits, and open it again.",
  "not-text": "This file is not UTF-8 text. In a spreadsheet program, save it as “CSV UTF-8”.",
  "not-writable": "Not saved: this file is read-only.",
  unsupported: "That can't be done here.",
  "unsupported-content": "The chat doesn't take that here.",
  cancelled: "Opening the table was cancelled.",
};

/** A failure in words for the user. The SDK's and the host's own words are for programmers. */
export function explain(error: unknown): string {
  if (error instanceof UserError) return error.message;
  if (needsClick(error)) return "Nothing was written: this host needs a click, so press the button itself.";
  if (error instanceof ExtensionError) {
    // The server words its own failures, and a refusal for size names the limit.
    if (FailedResult.safeParse(error.cause).success || error.code === "too-large") return error.message;
    const known = byCode[error.code];
    if (known) return known;
  }
  return "That didn't work. If it fails again, copy any unsaved edits and open the editor anew.";
}
