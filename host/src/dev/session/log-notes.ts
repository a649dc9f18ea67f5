import { textOf, valueAt } from "@extgen/sdk/internal";
import type { LogEntry } from "../../core/message-log.js";
import type { LogLine } from "../protocol/messages.js";
import type { AppFinding } from "../sandbox/findings.js";

export interface Note extends Pick<LogLine, "level" | "tag" | "title"> {
  readonly summary?: string;
  readonly detail?: unknown;
  /** One failure leaves several lines on its way, and only one of them counts. */
  readonly isProblem?: boolean;
}

const methodNotFound = -32601;
const routineLevels: readonly unknown[] = ["debug", "info", "notice"];

/** What an App or a server logs through MCP. */
function logMessage(params: unknown): Omit<Note, "tag" | "title"> {
  const [level, data] = [valueAt(params, ["level"]), valueAt(params, ["data"])];
  const summary = [level, data].filter((part) => typeof part === "string").join(": ");
  const isProblem = !routineLevels.includes(level);
  return { level: isProblem ? "warning" : "info", summary, detail: params, isProblem };
}

export function noteOfMessage(entry: LogEntry): Note {
  const line = { level: "info", tag: `${entry.from} → ${entry.to}`, title: entry.method } as const;
  switch (entry.kind) {
    case "request":
    case "notification": {
      if (entry.method === "notifications/message") return { ...line, ...logMessage(entry.params) };
      const subject = valueAt(entry.params, ["name"]) ?? valueAt(entry.params, ["uri"]);
      return { ...line, summary: typeof subject === "string" ? subject : "", detail: entry.params };
    }
    case "result": {
      const { isError, outcome } = entry.result;
      const summary = typeof outcome === "string" ? `result: ${outcome}` : "result";
      if (isError !== true) return { ...line, summary, detail: entry.result };
      const failure = ["result: isError", textOf(entry.result)].filter(Boolean).join(": ");
      const isProblem = entry.from !== "host";
      return { ...line, level: "warning", summary: failure, detail: entry.result, isProblem };
    }
    case "error": {
      // An App need not handle its teardown.
      const isUsual = entry.method === "ui/resource-teardown" && entry.error.code === methodNotFound;
      const summary = `error: ${entry.error.message}`;
      // The host reports a server's error, and one of its own, as a finding.
      const isProblem = entry.from === "app" && !isUsual;
      return { ...line, level: isUsual ? "info" : "warning", summary, detail: entry.error, isProblem };
    }
    case "malformed":
      return { ...line, level: "error", summary: "not valid JSON-RPC", detail: entry.message };
  }
}

const marks = new Map([
  ["refused-call", "Refused"],
  ["blocked-load", "CSP"],
  ["blocked-eval", "CSP"],
  ["failed-load", "Not loaded"],
  ["uncaught-error", "App error"],
  ["blocked-form", "Sandbox"],
  ["handshake", "Handshake"],
]);

export function noteOfFinding(finding: AppFinding): Note {
  const { rule, severity, subject, message, fix, location, detail } = finding;
  const mark = marks.get(rule);
  return {
    level: severity === "error" ? "error" : "warning",
    tag: mark ?? "Violation",
    title: mark ? subject : rule,
    summary: `${message} ${fix}`.trim(),
    detail: [message, fix && `Fix: ${fix}`, `In ${location ?? subject}.`, detail].filter(Boolean).join("\n"),
    isProblem: true,
  };
}
