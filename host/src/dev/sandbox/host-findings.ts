import { INITIALIZE_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Host } from "../../core/host.js";
import type { Refusal, Violation } from "../../core/recorder.js";
import type { AppFinding } from "./findings.js";

const outages = new Set(["unreachable", "disconnected"]);
/** The host passed these on, and refused nothing. */
const failures = new Set(["server-error", "timeout", "tool-failed", ...outages]);

/** For refusals that break no rule, and so come with no fix. */
const usualFixes = new Map([
  ["tool-not-visible", 'Add "app" to the tool\'s _meta.ui.visibility, or let the App call another tool.'],
  [
    "tool-not-found",
    "Check the name. If the tool is new, restart the server with the button beside the host.",
  ],
]);

const isBehind = (refusal: Refusal, { view, message }: Violation): boolean =>
  (view === undefined || view === refusal.view) && refusal.message.includes(message);

function refusedCall(refusal: Refusal, broken: Violation | undefined, ownFix?: string): AppFinding {
  const { code, method, tool } = refusal;
  const what = tool === undefined ? method : `The call of ${JSON.stringify(tool)}`;
  const fix = ownFix ?? refusal.fix ?? broken?.fix ?? (refusal.view && usualFixes.get(code)) ?? "";
  return {
    rule: "refused-call",
    severity: broken?.severity ?? "warning",
    subject: tool ?? method,
    message: `${what} ${failures.has(code) ? "failed" : "was refused"}. ${broken?.message ?? refusal.message}`,
    fix,
    isOutage: outages.has(code),
    detail: `The host's code: ${code}${broken ? `\nThe rule: ${broken.rule}` : ""}`,
  };
}

interface Listener {
  onFinding(finding: AppFinding, view: string | undefined): void;
  fixFor(refusal: Refusal): string | undefined;
}

/**
 * Reports a host's refusals and violations. A refusal for a broken rule is recorded as both, in either
 * order, and makes one finding here. Returns the function that stops it.
 */
export function watchFindings(host: Host, listener: Listener): () => void {
  const refusals: Refusal[] = [];
  const violations: Violation[] = [];
  let flushing: NodeJS.Immediate | undefined;

  function flush(): void {
    flushing = undefined;
    const refused = refusals.splice(0);
    for (const violation of violations.splice(0)) {
      const { rule, severity, subject, message, fix, view } = violation;
      // A frame words its own handshake.
      const isHandshake = rule === "valid-payload" && subject === INITIALIZE_METHOD;
      if (isHandshake || refused.some((refusal) => isBehind(refusal, violation))) continue;
      listener.onFinding({ rule, severity, subject, message, fix }, view);
    }
    for (const refusal of refused) {
      const broken = host.violations.find((violation) => isBehind(refusal, violation));
      listener.onFinding(refusedCall(refusal, broken, listener.fixFor(refusal)), refusal.view);
    }
  }

  return host.subscribe((event) => {
    if (event.type === "violation") violations.push(event.violation);
    else if (event.type === "refusal" && event.refusal.code !== "cancelled") refusals.push(event.refusal);
    else return;
    flushing ??= setImmediate(flush);
  });
}
