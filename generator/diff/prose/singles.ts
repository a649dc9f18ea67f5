import { isDeepStrictEqual } from "node:util";
import { quantitiesOf } from "../../extract/prose/quantities.js";
import { bindsSomeone, type Statement } from "../../model/facts.js";
import { type Change, type ChangeKind, changeId, victimOf } from "../change.js";
import { code, listed } from "../wording.js";
import { type Edit, identityOf, kindOf, sentencesOf } from "./edit.js";

type Verdict = { kind: ChangeKind; message: string };

const keyword = ({ level }: Statement): string => (level ?? "").toUpperCase().replace("-", " ");
const about = ({ spans }: Statement): string =>
  spans.length > 0
    ? ` about ${listed(
        spans.map((span) => code(span)),
        "and",
        3,
      )}`
    : "";
const asRule = (statement: Statement | undefined) =>
  statement && bindsSomeone(statement) ? statement : undefined;

function changedFigures({ old, new: next }: Edit): Verdict | undefined {
  if (
    !old?.numbers.length ||
    !next?.numbers.length ||
    isDeepStrictEqual(quantitiesOf(old), quantitiesOf(next))
  )
    return undefined;
  const only = (own: Statement, other: Statement) => {
    const differing = own.numbers.filter((number) => !other.numbers.includes(number));
    return listed(differing.length > 0 ? differing : own.numbers);
  };
  return { kind: "changed", message: `A figure changed from ${only(old, next)} to ${only(next, old)}.` };
}

function changedRule(edit: Edit): Verdict | undefined {
  const [old, next] = [asRule(edit.old), asRule(edit.new)];
  if (old && next) {
    const message =
      old.level === next.level
        ? `A ${keyword(next)} was reworded.`
        : `A ${keyword(old)} became a ${keyword(next)}.`;
    return { kind: "changed", message };
  }
  if (next) return { kind: "added", message: `New ${keyword(next)}.` };
  return old && { kind: "removed", message: `A ${keyword(old)}${about(old)} is gone.` };
}

function changedLimit(
  { old, new: next, latest }: Edit,
  platformTitle: (id: string) => string,
): Verdict | undefined {
  if (isDeepStrictEqual(old?.platforms, next?.platforms)) return undefined;
  const on = ({ platforms = [] }: Statement) => listed(platforms.map(platformTitle)) || "every platform";
  if (old && next)
    return { kind: "changed", message: `A statement about ${on(old)} is now about ${on(next)}.` };
  return {
    kind: kindOf(old, next),
    message: next ? `New note for ${on(next)}.` : `A note for ${on(latest)}${about(latest)} is gone.`,
  };
}

function changedDeprecation({ old, new: next }: Edit): Verdict | undefined {
  if (old?.deprecation === next?.deprecation || !(old?.deprecation ? old : next)?.spans.length)
    return undefined;
  if (next?.deprecation) return { kind: "deprecated", message: `New deprecation notice${about(next)}.` };
  return (
    old && {
      kind: "removed",
      message: `A deprecation notice${about(old)} is gone: what it kept alive may be gone too.`,
    }
  );
}

/** The finding for an edit that deserves one of its own: a figure, a rule, a platform's limit or a deprecation. */
export function singleFinding(edit: Edit, platformTitle: (id: string) => string): Change | undefined {
  const verdict =
    changedFigures(edit) ??
    changedRule(edit) ??
    changedLimit(edit, platformTitle) ??
    changedDeprecation(edit);
  if (!verdict) return undefined;
  const { latest, title } = edit;
  const rule = asRule(edit.new) ?? asRule(edit.old);
  const area = rule ? "rule" : "behaviour";
  return {
    id: changeId(area, verdict.kind, ...identityOf([edit])),
    ...verdict,
    area,
    subject: title,
    severity: "review",
    breaks: rule?.actor ? [victimOf(rule.actor)] : [],
    section: title,
    sentences: sentencesOf([edit]),
    at: latest.at,
  };
}
