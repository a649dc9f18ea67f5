import { HostError } from "@extgen/sdk/internal";
import { type LogLine, maxLogLines } from "../protocol/messages.js";
import type { PageState } from "../protocol/state.js";
import type { Note } from "./log-notes.js";
import type { Redactor } from "./redactor.js";

interface Entry {
  readonly line: LogLine;
  readonly detail: string;
}

type Head = Pick<LogLine, "tag" | "title" | "summary">;

const keyOf = ({ tag, title, summary }: Head): string => JSON.stringify([tag, title, summary]);

const longest = { title: 200, summary: 600, detail: 4000 };
/** In characters, for the lines and for the problems. Past it, the oldest details go. */
const budget = 32_000_000;

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** The page's log, and its problems, which stay however many lines follow them. */
export class Journal {
  readonly #redactor: Redactor;
  readonly #onLine: () => void;
  readonly #entries: Entry[] = [];
  readonly #problems = new Map<string, Entry & { count: number }>();
  #size = 0;
  #problemsSize = 0;
  #lastId = 0;

  constructor(redactor: Redactor, onLine: () => void) {
    this.#redactor = redactor;
    this.#onLine = onLine;
  }

  get problems(): PageState["problems"] {
    return Array.from(this.#problems.values(), ({ line, count }) => ({ ...line, count }));
  }

  after(id: number): LogLine[] {
    return this.#entries.flatMap(({ line }) => (line.id > id ? [line] : []));
  }

  detailOf(id: number): string {
    const entry = [...this.#entries, ...this.#problems.values()].find(({ line }) => line.id === id);
    if (entry?.detail) return entry.detail;
    throw new HostError("not-found", "This entry was too large to keep beside the newer ones.");
  }

  clear(): void {
    this.#entries.length = this.#size = this.#problemsSize = 0;
    this.#problems.clear();
  }

  add(note: Note): void {
    const { level, detail: given, isProblem } = note;
    const detail = given === undefined ? "" : this.#textOf(given);
    const line = {
      id: ++this.#lastId,
      time: Date.now(),
      level,
      ...this.#headOf(note),
      detail: detail.slice(0, longest.detail) || undefined,
      isCut: detail.length > longest.detail,
    };
    this.#keep({ line, detail });
    if (isProblem) this.#keepProblem({ line, detail });
    this.#onLine();
  }

  /** Takes back a problem that has turned out to be none. Its line stays in the log. */
  withdraw(note: Note): void {
    const key = keyOf(this.#headOf(note));
    const known = this.#problems.get(key);
    if (known && --known.count === 0) this.#problems.delete(key);
    this.#onLine();
  }

  #headOf({ tag, title, summary = "" }: Note): Head {
    return {
      tag,
      title: cut(this.#redactor.text(title), longest.title),
      summary: cut(this.#redactor.text(summary), longest.summary),
    };
  }

  #keep(entry: Entry): void {
    this.#entries.push(entry);
    this.#size += entry.detail.length;
    while (this.#entries.length > maxLogLines || (this.#size > budget && this.#entries.length > 1))
      this.#size -= this.#entries.shift()?.detail.length ?? 0;
  }

  #keepProblem({ line, detail }: Entry): void {
    const key = keyOf(line);
    const known = this.#problems.get(key);
    if (known) known.count++;
    if (known || this.#problems.size >= maxLogLines) return;
    this.#problemsSize += detail.length;
    this.#problems.set(key, { line, detail: this.#problemsSize > budget ? "" : detail, count: 1 });
  }

  #textOf(detail: unknown): string {
    if (typeof detail === "string") return this.#redactor.text(detail);
    try {
      return this.#redactor.json(detail, 2);
    } catch {
      return "Nested too deeply to show.";
    }
  }
}
