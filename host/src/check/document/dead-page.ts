import type { Finding } from "@extgen/sdk/internal";
import type { FramePolicy } from "../../core/frame-policy.js";
import type { Scan } from "./scan.js";

type Verdict = Omit<Finding, "subject">;

const syntaxError = (cause: string): Verdict => ({
  rule: "script-syntax",
  severity: "error",
  message: `One of its inline scripts can't run: ${cause}.`,
  fix: 'Serve built JavaScript, with no TypeScript or JSX, and give a module type="module". Inside a script, write "</script" as "<\\/script".',
});

const selfBlocked = (script: string): Verdict => ({
  rule: "blocked-load",
  severity: "error",
  message: `Its own <meta http-equiv="Content-Security-Policy"> blocks ${script}.`,
  fix: "Remove that element. The host sets the policy, from _meta.ui.csp.",
});

function withoutScript(scan: Scan, { handshakeMs }: FramePolicy, loadsAnything: boolean): Verdict[] {
  if (scan.hasScript) return [];
  const fix = "Serve the built page, with its script inside it or at a declared origin.";
  if (!scan.hasContent && !loadsAnything) {
    // Styles alone can draw.
    const [severity, shown] = scan.hasStyle
      ? (["warning", "nothing but styles"] as const)
      : (["error", "nothing"] as const);
    const message = `Its document has no script, and ${shown} to show.`;
    if (severity === "error" || handshakeMs === undefined)
      return [{ rule: "empty-frame", severity, message, fix }];
  }
  if (handshakeMs === undefined) return [];
  const message = "Its document has no script, so it never connects, and this host gives up on such an App.";
  return [{ rule: "handshake", severity: "error", message, fix }];
}

/** What keeps a document from working, even if the host's policy blocks none of its scripts. */
export const deadPageFindings = (scan: Scan, frame: FramePolicy, loadsAnything: boolean): Verdict[] => [
  ...scan.syntaxErrors.map(syntaxError),
  ...scan.selfBlocked.map(selfBlocked),
  ...withoutScript(scan, frame, loadsAnything),
];
