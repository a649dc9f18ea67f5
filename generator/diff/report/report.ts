import { bumpOf } from "../bump.js";
import { type Change, type ChangeSeverity, severities, type Victim } from "../change.js";
import type { NotCompared } from "../unread.js";
import type { Waivers } from "../waivers.js";
import { clipped, code, counted, fenced, listed } from "../../text/wording.js";

export interface Report {
  /** The two versions, as the reader knows them. */
  old: string;
  next: string;
  changes: readonly Change[];
  waivers?: Waivers;
  notCompared?: readonly NotCompared[];
}

export type Tier = ChangeSeverity | "waived";

export const tierTitles: Record<Tier, string> = {
  breaking: "Breaking",
  review: "To review",
  compatible: "Compatible",
  waived: "Waived",
};

/** The changes under each heading that has any, worst first. */
export function tiersOf({ changes, waivers }: Report): { tier: Tier; changes: Change[] }[] {
  const tierOf = (change: Change): Tier => (waivers?.has(change.id) ? "waived" : change.severity);
  return [...severities, "waived" as const]
    .map((tier) => ({ tier, changes: changes.filter((change) => tierOf(change) === tier) }))
    .filter((group) => group.changes.length > 0);
}

export function unusedWaivers({ changes, waivers }: Report): string[] {
  const ids = new Set(changes.map((change) => change.id));
  return [...(waivers?.keys() ?? [])].filter((id) => !ids.has(id));
}

// The rest is wording that the formats share. All of it is written like a change's `message`.

export const unusedWaiverLine = (id: string): string =>
  `The waiver for ${code(id)} matches no change. Remove it.`;

export const notComparedLine = ({ subject, reason }: NotCompared): string =>
  `${code(subject)} could not be read (${code(reason)}).`;

export function summaryLine(report: Report): string {
  const unread = report.notCompared?.length ?? 0;
  const caveat = unread > 0 ? ` ${counted(unread, "part")} could not be compared.` : "";
  if (report.changes.length === 0) return unread > 0 ? `No changes found.${caveat}` : "No changes.";
  const counts = tiersOf(report).map(
    ({ tier, changes }) => `${changes.length} ${tierTitles[tier].toLowerCase()}`,
  );
  return `${counts.join(", ")}. Version bump: ${bumpOf(report.changes)}.${caveat}`;
}

export const isProse = ({ area }: Change): boolean => area === "rule" || area === "behaviour";

export const sectionOf = ({ section, subject }: Change): string => section ?? subject;

export const subjectLine = (change: Change): string =>
  change.area === "support" ? change.subject : code(change.subject);

const plurals: Record<Victim, string> = { app: "apps", server: "servers", host: "hosts", imports: "imports" };

export function victimsLine({ breaks, severity }: Change): string | undefined {
  if (breaks.length === 0) return undefined;
  return `${severity === "breaking" ? "Breaks" : "May affect"} ${listed(breaks.map((victim) => plurals[victim]))}.`;
}

const longestWitness = 400;

function witnessLine({ witness, witnessOf = "", acceptedBy }: Change): string | undefined {
  if (witness === undefined) return undefined;
  return `Only the ${acceptedBy} ${code(witnessOf)} accepts ${fenced(clipped(JSON.stringify(witness), longestWitness))}.`;
}

/** What follows a change's message, apart from its sentences. */
export function detailLines(change: Change, { waivers }: Report): string[] {
  const reason = waivers?.get(change.id);
  return [witnessLine(change), ...(change.details ?? []), reason && `Waived: ${reason}`].filter(
    (line) => line !== undefined,
  );
}
