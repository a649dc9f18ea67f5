import { constants } from "@extgen/sdk/openwork";
import type { UiResource } from "../core/ui-resource.js";

/** SHA-256, in hex, of all that decides whether a document can be kept. */
export async function digestOf({ html, csp, prefersBorder }: UiResource): Promise<string> {
  const lists = constants.cspLists.map((name) => csp[name].toSorted());
  const bytes = new TextEncoder().encode(JSON.stringify([html, lists, prefersBorder]));
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
