import { valueAt } from "@extgen/sdk/internal";
import type { FromPage, ToPage } from "../protocol/messages.js";
import type { Note } from "./log-notes.js";

const invalidParams = -32602;
const reason = "Not sent: [header] or [url] in it stands for a credential, and would be saved in its place.";

export const maskedNote: Note = {
  level: "warning",
  isProblem: true,
  tag: "Masked",
  title: "credential",
  summary:
    "The server sent back a credential. The page and its Apps get a mask; a real host would pass it on.",
};

/** The answer to a request that hands a mask back. Nothing else can save one. */
export function refusalOfMask(message: FromPage): ToPage | undefined {
  if (message.type === "action") return { type: "answer", id: message.id, error: reason };
  if (message.type !== "from-frame") return undefined;
  const [id, method] = [valueAt(message.message, ["id"]), valueAt(message.message, ["method"])];
  if (id === undefined || method === undefined) return undefined;
  const error = { code: invalidParams, message: reason };
  return { type: "to-frame", frame: message.frame, message: { jsonrpc: "2.0", id, error } };
}
