import type { CommonRule, Finding } from "@extgen/sdk/internal";
import type { ProfileName } from "../core/registry.js";
import { type CheckFinding, type GridRow, type Status, severities, statuses } from "./report.js";

export type Row = Pick<GridRow, "kind" | "name">;

export const appRow = (name: string): Row => ({ kind: "app", name });
export const featureRow = (name: string): Row => ({ kind: "feature", name });

/** For what belongs to no App and no feature. */
export const serverRow = featureRow("Server");
export const appCallsRow = featureRow("Tool calls from an App");

const general: CommonRule = "valid-payload";

const worse = (a: Status, b: Status): Status => (statuses.indexOf(a) <= statuses.indexOf(b) ? a : b);

/** Collects the verdicts. A finding that several hosts share is kept once, and a cell shows its worst. */
export class Verdicts {
  readonly #hosts: readonly ProfileName[];
  readonly #rows = new Map<string, GridRow>();
  readonly #findings = new Map<string, { finding: Finding; hosts: Set<ProfileName> }>();

  constructor(hosts: readonly ProfileName[]) {
    this.#hosts = hosts;
  }

  /** `status` is what the cells show when no finding is worse than a note. */
  record(row: Row, hosts: readonly ProfileName[], findings: readonly Finding[], status: Status = "ok"): void {
    if (hosts.length === 0) return;
    let worst = status;
    for (const finding of findings) {
      const { rule, severity, subject, message } = finding;
      const key = JSON.stringify([rule, severity, subject, message]);
      const entry = this.#findings.get(key) ?? { finding, hosts: new Set() };
      for (const host of hosts) entry.hosts.add(host);
      this.#findings.set(key, entry);
      if (severity !== "note") worst = worse(worst, severity);
    }
    const key = `${row.kind} ${row.name}`;
    const entry = this.#rows.get(key) ?? { ...row, cells: {} };
    for (const host of hosts) entry.cells[host] = worse(entry.cells[host] ?? "ok", worst);
    this.#rows.set(key, entry);
  }

  statusOf({ kind, name }: Row, host: ProfileName): Status | undefined {
    return this.#rows.get(`${kind} ${name}`)?.cells[host];
  }

  /** For an App that has started and drawn something. A cell with a finding keeps that. */
  markSeen({ kind, name }: Row, host: ProfileName): void {
    const cells = this.#rows.get(`${kind} ${name}`)?.cells;
    if (cells?.[host] === "ok") cells[host] = "seen";
  }

  /** `clean` is applied to all text, since any of it may quote the server. */
  close(clean: (text: string) => string): { grid: GridRow[]; findings: CheckFinding[] } {
    const entries = [...this.#findings.values()];
    // A family may have a more exact rule for what the protocol's checks found too.
    const said = ({ subject, message }: Finding) => JSON.stringify([subject, message]);
    const exact = new Map(
      entries.filter(({ finding }) => finding.rule !== general).map((entry) => [said(entry.finding), entry]),
    );
    for (const { finding, hosts } of entries) {
      if (finding.rule === general)
        for (const host of exact.get(said(finding))?.hosts ?? []) hosts.delete(host);
    }
    const findings = entries
      .filter(({ hosts }) => hosts.size > 0)
      .map(({ finding, hosts }) => ({
        rule: finding.rule,
        severity: finding.severity,
        hosts: this.#hosts.filter((host) => hosts.has(host)),
        subject: clean(finding.subject),
        message: clean(finding.message),
        fix: clean(finding.fix),
      }));
    const rows = [...this.#rows.values()];
    const apps = rows.filter(({ kind }) => kind === "app").map((row) => ({ ...row, name: clean(row.name) }));
    return {
      grid: [...apps, ...rows.filter(({ kind }) => kind === "feature")],
      findings: severities.flatMap((wanted) => findings.filter(({ severity }) => severity === wanted)),
    };
  }
}
