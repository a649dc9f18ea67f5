import { constants } from "@extgen/sdk/openwork";
import { lintCsp, type OpenWorkErrorCode } from "@extgen/sdk/openwork-rules";
import type { FrameHooks } from "../../dev/sandbox/hooks.js";
import type { OpenWorkView } from "../openwork-view.js";
import { surfaces } from "../surfaces.js";

function whyNotDeclare(origin: string, list: string): string | undefined {
  if (!constants.cspLists.some((known) => known === list))
    return `OpenWork reads no ${list}, so the App must do without it there.`;
  if (!lintCsp("", { [list]: [origin] }).some(({ refusal }) => refusal)) return undefined;
  return origin.startsWith("ws")
    ? "OpenWork takes no ws:// or wss:// origin, and refuses an App that declares one. Use HTTPS or a tool."
    : `OpenWork takes only HTTPS origins, and refuses an App that declares ${origin}.`;
}

function fixesOn({ surface }: OpenWorkView): Partial<Record<OpenWorkErrorCode, string>> {
  const again = surfaces[surface].tile ? "Press Run" : "Call its tool again";
  return {
    stale_launch_context: `Its lease has ended. ${again} to get a new one.`,
    mcp_app_resource_changed: "Press Reload App to get the server's current document.",
  };
}

export const frameHooks = (view: OpenWorkView): FrameHooks => ({
  onClick: (trusted) => view.lease && (trusted ? "Approves one tool call." : "Approves nothing."),
  onBlur: () => view.blur(),
  whyNotDeclare,
  fixFor: ({ code }) => new Map(Object.entries(fixesOn(view))).get(code),
});
