import { type Counterpart, HostError } from "@extgen/sdk/internal";
import type { RuleName } from "@extgen/sdk/openwork";
import type { OpenWorkFinding, OpenWorkErrorCode } from "@extgen/sdk/openwork-rules";
import { RecordedError, type Recorder } from "../core/recorder.js";

/** With a rule, the refusal is also a violation. */
export const refusal = (
  code: OpenWorkErrorCode,
  message: string,
  broken?: { rule: RuleName; fix: string },
): HostError<OpenWorkErrorCode> => new HostError(code, message, broken);

/** Records every finding, and throws for the first that OpenWork refuses. */
export function enforce(
  findings: readonly OpenWorkFinding[],
  recorder: Recorder,
  party: Counterpart,
  view?: string,
): void {
  recorder.findings(findings, party, view);
  for (const { refusal: code, rule, subject, message, fix } of findings) {
    if (code) throw new RecordedError(code, `${JSON.stringify(subject)}: ${message} ${fix}`, { rule, fix });
  }
}

/** Gives an error that the server answered with OpenWork's code for it. A broken connection keeps its own. */
export function asRefusal(error: unknown, code: OpenWorkErrorCode): unknown {
  const answered = error instanceof HostError && error.code === "server-error";
  return answered
    ? new HostError(code, error.message, { cause: error, wireMessage: error.wireMessage })
    : error;
}
