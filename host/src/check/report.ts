import { type Finding, type Severity, severities } from "@extgen/sdk/internal";
import type { ProfileName } from "../core/registry.js";
import type { ServerKind } from "../core/server-source.js";

export { type Severity, severities };

export interface CheckFinding extends Finding {
  readonly hosts: readonly ProfileName[];
}

/** Worst first. `ok` is accepted by every rule, and `seen` has also drawn its result in a browser. */
export const statuses = ["error", "warning", "unsupported", "partial", "click", "ok", "seen"] as const;

export type Status = (typeof statuses)[number];

export interface GridRow {
  readonly kind: "app" | "feature";
  /** The name of the tool that opens the App, or the feature's title. */
  readonly name: string;
  /** A host has no cell when the server didn't offer it the App. */
  readonly cells: Partial<Record<ProfileName, Status>>;
}

export interface ServerSummary {
  readonly name: string | undefined;
  readonly version: string | undefined;
  readonly transport: ServerKind;
  /** One for each era that the server answered in, newest first. */
  readonly protocolVersions: readonly string[];
  readonly tools: number;
}

/** An App as the hosts that can't differ all showed it. Each picture is a PNG in base64. */
export interface Screenshots {
  /** The name of its tool. */
  readonly app: string;
  /** What its findings are about: its tool and its resource. */
  readonly subjects: readonly string[];
  readonly hosts: readonly ProfileName[];
  readonly light?: string | undefined;
  readonly dark?: string | undefined;
  readonly phone?: string | undefined;
}

/** No text in it holds a credential or a control character. */
export interface CheckReport {
  readonly server: ServerSummary;
  readonly hosts: readonly ProfileName[];
  readonly grid: readonly GridRow[];
  /** Worst first. */
  readonly findings: readonly CheckFinding[];
  readonly counts: Readonly<Record<Severity, number>>;
  /** The tools that the check ran. */
  readonly called: readonly string[];
  /** Only with `render: "screenshots"`. The JSON format leaves them out. */
  readonly screenshots?: readonly Screenshots[];
}
