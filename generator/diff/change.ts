import { createHash } from "node:crypto";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Party } from "../model/facts.js";
import type { Json } from "../schema/schema.js";

export type ChangeKind = "added" | "removed" | "changed" | "deprecated" | "renamed";

/** Worst first. */
export const severities = ["breaking", "review", "compatible"] as const;
export type ChangeSeverity = (typeof severities)[number];

/** In the order in which a report lists them. `constant` is a limit or a value that a supplement states. */
export const areas = [
  "type",
  "operation",
  "slot",
  "error",
  "constant",
  "support",
  "rule",
  "behaviour",
] as const;
export type Area = (typeof areas)[number];

export const victims = ["app", "server", "host", "imports"] as const;
export type Victim = (typeof victims)[number];

/** A manifest ships with its server, so its author breaks as one. */
export const victimOf = (party: Party): Victim => (party === "plugin" ? "server" : party);

export const sides = ["old", "new"] as const;
export type Side = (typeof sides)[number];
export type Pair<T> = Record<Side, T>;

export const otherSide = (side: Side): Side => (side === "old" ? "new" : "old");
export const bothSides = <T>(make: (side: Side) => T): Pair<T> => ({ old: make("old"), new: make("new") });

/** How a new schema stands to the old. `disjoint`: each accepts a value that the other refuses. */
export type Relation = "same" | "wider" | "narrower" | "disjoint" | "unknown";

/** One logical change between two versions of a spec. */
export interface Change {
  /** From `changeId`. */
  id: string;
  kind: ChangeKind;
  area: Area;
  /** A name, shown as code for a type, an operation, a slot and a constant, and as plain text otherwise. */
  subject: string;
  severity: ChangeSeverity;
  /** Who breaks, or for `review` who may. */
  breaks: Victim[];
  /** One line. Code stands in backticks; a report escapes all the rest. */
  message: string;
  /** The title of the section. Reports group prose by it. */
  section?: string;
  /** For new sentences, whether their whole section is new. */
  inNewSection?: boolean;
  /** Further lines of the same change, such as its support cells. Written like `message`. */
  details?: string[];
  /** The sentences, where the input has them. Written like `message`. */
  sentences?: Partial<Record<Side, string[]>>;
  /** For a renamed type, field, key or method: both names. */
  names?: Pair<string>;
  relation?: Relation;
  /** A value of `witnessOf` that only the version `acceptedBy` accepts. */
  witness?: Json;
  witnessOf?: string;
  acceptedBy?: Side;
  /** In the new document, or in the old one for what is gone. */
  at?: Position;
}

/**
 * An id such as `type-changed-1f0c9a2b`. `identity` says what changed and how, so that a waiver does
 * not outlive its change. It holds no line number and no sentence, which an extract lacks.
 */
export function changeId(area: Area, kind: ChangeKind, ...identity: string[]): string {
  return `${area}-${kind}-${createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 8)}`;
}
