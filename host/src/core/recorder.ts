import { type Counterpart, ExtensionError, type Finding, HostError } from "@extgen/sdk/internal";
import type { Clock } from "./clock.js";
import { assertFilter, type LogEntry, type LogFilter, type MessageLog, matches } from "./message-log.js";
import { Ring } from "./ring.js";
import { within } from "./waiting.js";

/** An App or a server broke a rule of a spec. */
export interface Violation extends Finding {
  readonly severity: "error" | "warning";
  readonly party: Counterpart;
  readonly view?: string | undefined;
}

/** The host said no, or could not do it. `code` is the host's own, which the other party isn't told. */
export interface Refusal {
  readonly code: string;
  readonly message: string;
  readonly method: string;
  /** The tool, for a refused `tools/call`. */
  readonly tool?: string | undefined;
  readonly fix?: string | undefined;
  readonly view?: string | undefined;
}

export type HostEvent =
  | { readonly type: "message"; readonly entry: LogEntry }
  | { readonly type: "violation"; readonly violation: Violation }
  | { readonly type: "refusal"; readonly refusal: Refusal }
  /** The state of the host, or of one view, is different. */
  | { readonly type: "change"; readonly view?: string | undefined }
  | { readonly type: "closed" };

const maxKept = 1000;

/** All that a test can observe. Every list in it is bounded. */
export class Recorder {
  readonly clock: Clock;
  readonly log: MessageLog;
  /** Sees each message from an App or the server at once, even one that the official packages then drop. */
  onIncoming: ((entry: LogEntry, from: Counterpart) => void) | undefined;
  readonly #messages: Ring<LogEntry>;
  readonly #refusals = new Ring<Refusal>(maxKept);
  readonly #violations = new Map<string, Violation>();
  readonly #listeners = new Set<(event: HostEvent) => void>();
  #closed = false;

  constructor(clock: Clock, logSize: number, timeout: number) {
    const messages = new Ring<LogEntry>(logSize);
    this.clock = clock;
    this.#messages = messages;
    this.log = {
      entries(filter = {}) {
        assertFilter(filter);
        return messages.toArray().filter((entry) => matches(entry, filter));
      },
      next: (filter) => this.#next(filter, timeout),
      clear: () => messages.clear(),
      get dropped() {
        return messages.dropped;
      },
    };
  }

  get violations(): Violation[] {
    return [...this.#violations.values()];
  }

  get refusals(): Refusal[] {
    return this.#refusals.toArray();
  }

  subscribe(listener: (event: HostEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(event: HostEvent): void {
    // Later, so that a listener that throws or calls back can't disturb a message in transit.
    for (const listener of this.#listeners) queueMicrotask(() => listener(event));
  }

  close(): void {
    this.#closed = true;
    this.emit({ type: "closed" });
  }

  message(entry: LogEntry): void {
    this.#messages.push(entry);
    this.emit({ type: "message", entry });
    if (entry.from !== "host") this.onIncoming?.(entry, entry.from);
  }

  /** A repeat is recorded once. */
  violation({
    fix = "Send what the spec describes.",
    ...rest
  }: Omit<Violation, "fix"> & { fix?: string }): void {
    const violation = { ...rest, fix };
    const key = JSON.stringify([violation.rule, violation.subject, violation.message, violation.view]);
    if (this.#violations.has(key) || this.#violations.size >= maxKept) return;
    this.#violations.set(key, violation);
    this.emit({ type: "violation", violation });
  }

  /** Records the errors and warnings as violations. */
  findings(findings: readonly Finding[], party: Counterpart, view?: string): void {
    for (const { rule, severity, subject, message, fix } of findings) {
      if (severity !== "note") this.violation({ rule, severity, party, subject, message, fix, view });
    }
  }

  /** Records a host's error as a refusal, and if it names a rule, as a violation by `party`. */
  refused(error: unknown, party: Counterpart, method: string, view?: string, tool?: string): void {
    if (!(error instanceof ExtensionError)) return;
    const { code, message, rule } = error;
    const fix = error instanceof HostError ? error.fix : undefined;
    const refusal = { code, message, method, tool, fix, view };
    this.#refusals.push(refusal);
    this.emit({ type: "refusal", refusal });
    if (rule && !(error instanceof RecordedError)) {
      this.violation({ rule, severity: "error", party, subject: method, message, fix, view });
    }
  }

  async #next<Kind extends LogEntry["kind"]>(filter: LogFilter<Kind>, timeout: number) {
    assertFilter(filter);
    let found: Extract<LogEntry, { kind: Kind }> | undefined;
    let unsubscribe = () => {};
    const seen = new Promise<void>((resolve) => {
      unsubscribe = this.subscribe((event) => {
        if (event.type === "message" && matches(event.entry, filter)) found ??= event.entry;
        if (found || event.type === "closed") resolve();
      });
    });
    const inTime = this.#closed || (await within(timeout, seen));
    unsubscribe();
    if (found) return found;
    throw new HostError(inTime ? "closed" : "timeout", `No message matched ${JSON.stringify(filter)}.`);
  }
}

/** An error whose violation is already on record, with the right party and subject. */
export class RecordedError<Code extends string = string> extends HostError<Code> {}
