import { ExtensionError } from "../runtime/errors.js";
import type { Finding } from "../runtime/finding.js";

const findingsShown = 3;

/** Throws when there is a finding. The error has the first one's rule, and all of them as its cause. */
export function refuse(
  findings: readonly Finding[],
  code: "invalid-declaration" | "host-would-refuse",
): void {
  if (!findings[0]) return;
  const lines = findings
    .slice(0, findingsShown)
    .map(({ subject, message, fix }) => `${subject}: ${message.replace(/\.?$/, ".")} ${fix}`);
  if (findings.length > findingsShown) lines.push(`And ${findings.length - findingsShown} more.`);
  throw new ExtensionError(code, lines.join("\n"), { rule: findings[0].rule, cause: findings });
}

/** What we send is held to more than what we read: a warning is refused too. */
export function enforce(findings: readonly Finding[]): void {
  refuse(
    findings.filter(({ severity }) => severity !== "note"),
    "invalid-declaration",
  );
}
