import type { Finding, Severity } from "@extgen/sdk/internal";
import type { AppFinding } from "../../dev/bare-frames.js";
import type { Observation } from "./observe.js";

export interface Circumstances {
  readonly subject: string;
  /** Whether the App got its tool's result. */
  readonly hasResult: boolean;
  /** The tools that it called, and that the check may not run. */
  readonly held: readonly string[];
  /** Whether the host is known to give up on an App that doesn't connect. */
  readonly needsHandshake: boolean;
  /** The addresses that the document's own findings name already. */
  readonly known: readonly string[];
}

const codeDirective = /^(?:script|style)-src/;

/** Without its scripts or styles, no App is what its author meant. */
const lacksCode = ({ rule, directive = "", subject }: AppFinding): boolean =>
  (rule === "blocked-load" && codeDirective.test(directive)) ||
  (rule === "failed-load" && subject === "script");

const isCause = ({ rule }: AppFinding): boolean =>
  ["uncaught-error", "blocked-eval", "blocked-load", "failed-load", "refused-call"].includes(rule);

/** Of a frame's address, the browser reports only the origin. */
export const isAbout = ({ address, directive }: AppFinding, full: string): boolean =>
  address === full || (directive === "frame-src" && full.startsWith(`${address}/`));

const described = ({ message, location, referenceAllows }: AppFinding): string =>
  [
    location && !/[.!?]$/.test(message) ? `${message}.` : message,
    location && `That is at ${location}.`,
    referenceAllows && "Only the laxer reference host of MCP Apps allows it.",
  ]
    .filter(Boolean)
    .join(" ");

function ofHandshake(
  { handshake, findings, frame }: Observation,
  { needsHandshake }: Circumstances,
  cause: string,
) {
  if (handshake === "done") return [];
  const own = findings.find(({ rule }) => rule === "handshake");
  const message = {
    none: "It never sent ui/initialize, so it gets no result and can call nothing.",
    invalid: "Its ui/initialize is not valid.",
    unfinished: "It sent ui/initialize, but never ui/notifications/initialized.",
  }[handshake];
  // A page that only shows something needs no handshake on a host that doesn't wait for one.
  const isPlainPage = handshake === "none" && frame === "drawn" && !needsHandshake && !cause;
  const fix = cause
    ? "Mend that first."
    : own?.fix || "Connect as the App starts, with connectApp or the official App.";
  const severity: Severity = isPlainPage ? "warning" : "error";
  return [
    {
      rule: "handshake",
      severity,
      message: `${handshake !== "none" && own ? own.message : message}${cause}`,
      fix,
    },
  ];
}

function ofFrame(
  { frame }: Observation,
  { hasResult, held }: Circumstances,
  cause: string,
): Omit<Finding, "subject">[] {
  if (frame === "drawn") return [];
  if (frame === "frozen") {
    const message = "Its page stopped answering the browser.";
    return [
      {
        rule: "empty-frame",
        severity: "error",
        message,
        fix: "Look for an endless loop, or wait longer with --timeout.",
      },
    ];
  }
  if (!cause && (!hasResult || held.length > 0)) {
    const message =
      "Its frame is empty, perhaps only because it waits for a tool that the check may not call.";
    return [{ rule: "empty-frame", severity: "warning", message, fix: "Name that tool with --call." }];
  }
  const fix = cause
    ? "Mend that first."
    : "Draw something once it has connected, and listen for the result before connecting. If it needs other arguments, give them with --call.";
  return [{ rule: "empty-frame", severity: "error", message: `Its frame is empty.${cause}`, fix }];
}

function ofCheck({ hasResult, held }: Circumstances): Omit<Finding, "subject">[] {
  const note = (message: string, fix: string) =>
    ({ rule: "not-called", severity: "note", message, fix }) as const;
  return [
    ...(hasResult
      ? []
      : [
          note(
            "It was rendered with no result, since its tool was not called.",
            "Name the tool with --call.",
          ),
        ]),
    ...held.map((tool) =>
      note(
        `It called ${JSON.stringify(tool)}, which the check may not run, and got no answer.`,
        "Name that tool with --call.",
      ),
    ),
  ];
}

/** What was wrong with an App in the browser. A mishap is an error only if it may have kept the App from working. */
export function renderFindings(seen: Observation, circumstances: Circumstances): Finding[] {
  const { subject, known } = circumstances;
  const hasFailed = seen.handshake !== "done" || seen.frame !== "drawn" || seen.showsComplaint === true;
  const causes = seen.findings.filter(isCause);
  const first = causes.find(({ severity }) => severity === "error") ?? causes[0];
  const cause = first ? ` The likely cause: ${first.message}` : "";
  // A crash can leave "Loading…" on screen for good. After a refusal, it is more likely a stray rejection.
  const isCrash = ({ rule }: AppFinding) =>
    rule === "uncaught-error" && !causes.some((other) => other.rule === "refused-call");
  const mishaps = seen.findings
    .filter((finding) => finding.rule !== "handshake" && !known.some((address) => isAbout(finding, address)))
    .map((finding): Omit<Finding, "subject"> => {
      const isError = isCause(finding)
        ? lacksCode(finding) || isCrash(finding) || (hasFailed && finding === first)
        : finding.severity === "error";
      const fix = finding.fix || "Open the App with extgen-host dev to see more.";
      return {
        rule: finding.rule,
        severity: isError ? "error" : "warning",
        message: described(finding),
        fix,
      };
    });
  return [
    ...mishaps,
    ...ofHandshake(seen, circumstances, cause),
    ...ofFrame(seen, circumstances, cause),
    ...ofCheck(circumstances),
  ].map((finding) => ({ ...finding, subject }));
}
