import { assertChoices, type Params } from "@extgen/sdk/internal";

const parties = ["app", "host", "server"] as const;

export type Party = (typeof parties)[number];

export type LoggedMessage =
  | { kind: "request"; method: string; id: string | number; params?: Params }
  | { kind: "notification"; method: string; params?: Params }
  /** The `method` of a result or an error is that of its request, or "" when there was none. */
  | { kind: "result"; method: string; id: string | number; result: Params }
  | {
      kind: "error";
      method: string;
      id?: string | number;
      error: { code: number; message: string; data?: unknown };
    }
  | { kind: "malformed"; method: string; message: unknown };

export type LogEntry = Readonly<
  LoggedMessage & {
    /** By the host's clock. */
    time: number;
    from: Party;
    to: Party;
    /** The id of the view, for a message to or from an App. */
    view: string | undefined;
  }
>;

export interface LogFilter<Kind extends LogEntry["kind"] = LogEntry["kind"]> {
  kind?: Kind;
  method?: string;
  from?: Party;
  to?: Party;
  view?: string;
}

type EntryOf<Kind> = Extract<LogEntry, { kind: Kind }>;

const filterKeys = ["kind", "method", "from", "to", "view"] as const;
const kinds: LogEntry["kind"][] = ["request", "notification", "result", "error", "malformed"];

/** With a typo a filter would match all or nothing, and a test would pass for the wrong reason. */
export function assertFilter(filter: LogFilter): void {
  assertChoices("filter", Object.keys(filter), filterKeys);
  assertChoices("kind", [filter.kind ?? "request"], kinds);
  assertChoices("party", [filter.from ?? "host", filter.to ?? "host"], parties);
}

export function matches<Kind extends LogEntry["kind"]>(
  entry: LogEntry,
  filter: LogFilter<Kind>,
): entry is EntryOf<Kind> {
  return filterKeys.every((key) => filter[key] === undefined || filter[key] === entry[key]);
}

/** The newest messages between the host and its Apps and server, as they went over the wire. */
export interface MessageLog {
  /** Oldest first. */
  entries<Kind extends LogEntry["kind"]>(filter?: LogFilter<Kind>): EntryOf<Kind>[];
  /** The next message that matches. Rejects after the host's timeout, or when it closes. */
  next<Kind extends LogEntry["kind"]>(filter: LogFilter<Kind>): Promise<EntryOf<Kind>>;
  /** How many older messages no longer fit. */
  readonly dropped: number;
  clear(): void;
}
