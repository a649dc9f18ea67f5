import { valueAt } from "@extgen/sdk/internal";
import type { LogEntry } from "../../core/message-log.js";
import type { HostEvent } from "../../core/recorder.js";
import { Ring } from "../../core/ring.js";
import { type LogLine, maxLogLines } from "../protocol/messages.js";
import type { Redactor } from "./redactor.js";

export interface Note extends Pick<LogLine, "level" | "tag" | "title"> {
  readonly summary?: string;
  readonly detail?: unknown;
}

const methodNotFound = -32601;

const longest = { title: 200, summary: 600, string: 2000, detail: 20_000 };

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}… (${text.length - length} more characters)` : text;

const routineLevels: readonly unknown[] = ["debug", "info", "notice"];

/** What an App or a server logs through MCP. */
function logMessage(params: unknown): Pick<Note, "level" | "summary" | "detail"> {
  const [level, data] = [valueAt(params, ["level"]), valueAt(params, ["data"])];
  const summary = [level, data].filter((part) => typeof part === "string").join(": ");
  return { level: routineLevels.includes(level) ? "info" : "warning", summary, detail: params };
}

function noteOf(entry: LogEntry): Note {
  const line = { level: "info", tag: `${entry.from} → ${entry.to}`, title: entry.method } as const;
  switch (entry.kind) {
    case "request":
    case "notification": {
      if (entry.method === "notifications/message") return { ...line, ...logMessage(entry.params) };
      const subject = valueAt(entry.params, ["name"]) ?? valueAt(entry.params, ["uri"]);
      return { ...line, summary: typeof subject === "string" ? subject : "", detail: entry.params };
    }
    case "result": {
      const { isError, outcome, content } = entry.result;
      const summary = typeof outcome === "string" ? `result: ${outcome}` : "result";
      if (isError !== true) return { ...line, summary, detail: entry.result };
      const text = valueAt(Array.isArray(content) ? content[0] : undefined, ["text"]);
      const failure = `result: isError${typeof text === "string" ? `: ${text}` : ""}`;
      return { ...line, level: "warning", summary: failure, detail: entry.result };
    }
    case "error": {
      // An App need not handle its teardown.
      const isUsual = entry.method === "ui/resource-teardown" && entry.error.code === methodNotFound;
      const summary = `error: ${entry.error.message}`;
      return { ...line, level: isUsual ? "info" : "warning", summary, detail: entry.error };
    }
    case "malformed":
      return { ...line, level: "error", summary: "not valid JSON-RPC", detail: entry.message };
  }
}

/** The page's log. It is bounded in lines and in the size of each. */
export class Journal {
  readonly #redactor: Redactor;
  readonly #onLine: () => void;
  readonly #lines = new Ring<LogLine>(maxLogLines);
  #lastId = 0;

  constructor(redactor: Redactor, onLine: () => void) {
    this.#redactor = redactor;
    this.#onLine = onLine;
  }

  after(id: number): LogLine[] {
    return this.#lines.toArray().filter((line) => line.id > id);
  }

  clear(): void {
    this.#lines.clear();
  }

  add({ level, tag, title, summary = "", detail }: Note): LogLine {
    const line = {
      id: ++this.#lastId,
      time: Date.now(),
      level,
      tag,
      title: cut(this.#redactor.text(title), longest.title),
      summary: cut(this.#redactor.text(summary), longest.summary),
      detail: detail === undefined ? undefined : cut(this.#textOf(detail), longest.detail),
    };
    this.#lines.push(line);
    this.#onLine();
    return line;
  }

  record(event: HostEvent): void {
    if (event.type === "message") this.add(noteOf(event.entry));
    if (event.type === "violation") {
      const { severity, rule, party, subject, message, fix } = event.violation;
      const detail = [`By the ${party}, in ${subject}.`, fix && `Fix: ${fix}`].filter(Boolean).join("\n");
      this.add({ level: severity, tag: "Violation", title: rule, summary: message, detail });
    }
    if (event.type === "refusal") {
      const { code, method, message } = event.refusal;
      this.add({ level: "warning", tag: "Refused", title: code, summary: message, detail: `In ${method}.` });
    }
  }

  #textOf(detail: unknown): string {
    if (typeof detail === "string") return this.#redactor.text(detail);
    try {
      return this.#redactor.json(detail, 2, (text) => cut(text, longest.string));
    } catch {
      return "Nested too deeply to show.";
    }
  }
}
