import { distinct } from "../../collections.js";
import { bindsSomeone, type Level, type Statement } from "../../model/facts.js";
import { clipped, code, counted, listed } from "../../text/wording.js";
import { amountsOf, type Difference } from "./differences.js";
import type { Edit } from "./edits.js";

export type PlatformTitle = (id: string) => string;

/** As in "note for iOS". */
export interface Topic {
  noun: string;
  scope?: string;
}

/** The scope of edits that keep every content word. */
export const inWording = " in wording";

export const keywordOf = (level: Level | undefined): string =>
  level?.toUpperCase().replace("-", " ") ?? "no keyword";

/** Its code, without that of the list items above it where the text tells them apart. */
function ownSpans({ spans, text }: Statement): string[] {
  const own = spans.filter((span) => text?.includes(span) ?? true);
  return own.length > 0 ? own : spans.slice(0, 1);
}

/** Names the code that statements speak of, which is all that an index can show of them. */
function about(statements: readonly Statement[]): string {
  const spans = distinct(statements.flatMap(ownSpans));
  return spans.length > 0
    ? `, about ${listed(
        spans.map((span) => code(clipped(span, 60))),
        "and",
        4,
      )}`
    : "";
}

export const platformsOf = ({ platforms }: Statement, titleOf: PlatformTitle): string =>
  platforms ? listed(platforms.map(titleOf)) : "every platform";

/** "was A, now B", for the items that the other side lacks, or for all when only their order changed. */
function wasAndNow(
  old: readonly string[],
  next: readonly string[],
  keyOf: (item: string) => string = String,
): string {
  const only = (items: readonly string[], others: readonly string[]) => {
    const shared = new Set(others.map(keyOf));
    return items.filter((item) => !shared.has(keyOf(item)));
  };
  const [gone, come] = [only(old, next), only(next, old)];
  const [was, now] = gone.length + come.length > 0 ? [gone, come] : [old, next];
  if (was.length === 0) return `now names ${listed(now)}`;
  return now.length === 0 ? `no longer names ${listed(was)}` : `was ${listed(was)}, now ${listed(now)}`;
}

function describe(difference: Difference, old: Statement, next: Statement, titleOf: PlatformTitle): string {
  const spans = (statement: Statement) => ownSpans(statement).map((span) => code(clipped(span, 60)));
  switch (difference) {
    case "level":
      return `had ${keywordOf(old.level)}, now has ${keywordOf(next.level)}`;
    case "deprecation":
      return next.deprecation ? "now a deprecation" : "no longer a deprecation";
    case "numbers":
      return wasAndNow(old.numbers, next.numbers, (number) => amountsOf({ numbers: [number] }).join());
    case "actor":
      return `was for ${old.actor}s, now for ${next.actor}s`;
    case "platforms":
      return `held on ${platformsOf(old, titleOf)}, now on ${platformsOf(next, titleOf)}`;
    case "wording":
      return spans(old).join() === spans(next).join() ? "" : wasAndNow(spans(old), spans(next));
  }
}

export function messageOf(
  { old, new: next, statement, differences }: Edit,
  { noun, scope = "" }: Topic,
  titleOf: PlatformTitle,
): string {
  const named = `${noun}${scope}`;
  const isNotice = next?.deprecation && !old?.deprecation && differences.includes("deprecation");
  if (!old || isNotice) return `New ${isNotice ? "deprecation notice" : named}${about([statement])}.`;
  if (!next) return `A ${named} is gone${about([statement])}.`;
  const parts = differences.map((difference) => describe(difference, old, next, titleOf)).filter(Boolean);
  if (differences.includes("level") && bindsSomeone(old) !== bindsSomeone(next)) {
    return `${bindsSomeone(next) ? `New ${named}` : `A ${named} is gone`}: the statement ${parts.join("; ")}.`;
  }
  if (scope === inWording) return `A statement was reworded${about([next])}.`;
  if (parts.length === 0) return `A ${named} changed${about([next])}.`;
  return `A ${differences.includes("level") ? "statement" : named} changed: ${parts.join("; ")}.`;
}

export function summaryOf(edits: readonly Edit[], { noun, scope = "" }: Topic): string {
  const statements = edits.map(({ statement }) => statement);
  if (scope === inWording) return `${counted(edits.length, noun)} were reworded${about(statements)}.`;
  const tallies = {
    changed: edits.filter((edit) => edit.old && edit.new),
    added: edits.filter((edit) => !edit.old),
    removed: edits.filter((edit) => !edit.new),
  };
  const parts = Object.entries(tallies)
    .filter(([, { length }]) => length > 0)
    .map(([verb, { length }], index) => `${index === 0 ? counted(length, noun) + scope : length} ${verb}`);
  return `${listed(parts)}${about(statements)}.`;
}
