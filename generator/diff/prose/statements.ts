import { distinct, groupBy } from "../../collections.js";
import type { SectionKey } from "../../extract/prose/section-matching.js";
import { termsFor } from "../../extract/prose/similarity.js";
import { bindsSomeone, type Facts, type Statement } from "../../model/facts.js";
import {
  bothSides,
  type Change,
  type ChangeKind,
  changeId,
  type Pair,
  type Side,
  sides,
  victimOf,
} from "../change.js";
import { code, listed } from "../../text/wording.js";
import type { Edit } from "./edits.js";
import {
  inWording,
  keywordOf,
  messageOf,
  type PlatformTitle,
  platformsOf,
  summaryOf,
  type Topic,
} from "./messages.js";

const statementsOf = (edits: readonly Edit[], only: readonly Side[] = sides): Statement[] =>
  only.flatMap((side) => edits.flatMap((edit) => edit[side] ?? []));

/** The share of an edit's content words that only one side has, or 1 when the words are not known. */
function shareChanged({ old, new: next }: Edit): number {
  if (!old || !next) return 0;
  const termsOf = termsFor([old, next]);
  const terms = termsOf ? [old, next].flatMap(termsOf) : [];
  return terms.length > 0 ? (2 * distinct(terms).length) / terms.length - 1 : 1;
}

/** Whether an edit changed only the form or the order of the content words, or the words between them. */
const keepsWords = (edit: Edit): boolean =>
  edit.differences.join() === "wording" &&
  shareChanged(edit) === 0 &&
  edit.old?.spans.join() === edit.new?.spans.join();

const ruleIn = (edit: Edit): Statement | undefined => statementsOf([edit]).findLast(bindsSomeone);

/** What kind of statement an edit touches, and whether it gets a finding of its own or joins its section's others. */
function topicOf(edit: Edit, titleOf: PlatformTitle): Topic & { alone: boolean } {
  const both = statementsOf([edit]);
  const rule = ruleIn(edit);
  if (rule) return { noun: keywordOf(rule.level), alone: true };
  if (both.some(({ deprecation }) => deprecation)) return { noun: "deprecation notice", alone: true };
  if (edit.differences.includes("numbers")) return { noun: "figure", alone: true };
  if (keepsWords(edit)) return { noun: "statement", scope: inWording, alone: false };
  const limited = both.findLast(({ platforms }) => platforms);
  if (limited) return { noun: "note", scope: ` for ${platformsOf(limited, titleOf)}`, alone: false };
  // A changed default alters what running code does, with no keyword and no change of type.
  return both.some(({ setsDefault }) => setsDefault)
    ? { noun: "statement", scope: " on defaults", alone: false }
    : { noun: "statement", alone: false };
}

/** A section that comes or goes as a whole is one decision: a finding for each keyword, and one for the rest. */
function topicInWhole({ statement }: Edit): Topic & { alone: boolean } {
  if (bindsSomeone(statement)) return { noun: keywordOf(statement.level), alone: false };
  return statement.deprecation
    ? { noun: "deprecation notice", alone: true }
    : { noun: "statement", alone: false };
}

/** Reworded statements first, so that each stands at the same index on both sides. The most changed lead. */
function inReadingOrder(edits: readonly Edit[]): Edit[] {
  const weight = (edit: Edit) => (edit.old && edit.new ? 1 + shareChanged(edit) : 0);
  return edits.toSorted((a, b) => weight(b) - weight(a));
}

function kindOf(edits: readonly Edit[]): ChangeKind {
  if (edits.some((edit) => edit.new?.deprecation && !edit.old?.deprecation)) return "deprecated";
  // A sentence that gains or loses its keyword adds or removes a rule.
  const isRule = edits.some((edit) => edit.differences.includes("level") && ruleIn(edit));
  const lacks = (side: Side) =>
    !statementsOf(edits, [side]).some((statement) => !isRule || bindsSomeone(statement));
  if (lacks("old")) return "added";
  return lacks("new") ? "removed" : "changed";
}

/** Titles by id. Namesakes come after their parent's title. */
function titlesOf({ sections }: Facts): Map<string, string> {
  const titles = new Map(sections.map(({ id, title }) => [id, title]));
  const namesakes = groupBy(sections, ({ title }) => title);
  return new Map(
    sections.map(({ id, title, parent }) => [
      id,
      parent && namesakes.get(title)?.length !== 1 ? `${titles.get(parent)} › ${title}` : title,
    ]),
  );
}

function changeOf(edits: readonly Edit[], told: Pick<Change, "subject" | "message" | "section">): Change {
  const area = edits.some(ruleIn) ? "rule" : "behaviour";
  const kind = kindOf(edits);
  const statements = bothSides((side) => statementsOf(edits, [side]));
  // Not their ids, which an extract carries over from earlier versions.
  const identity = sides.map((side) =>
    statements[side]
      .map(({ fingerprint }) => fingerprint)
      .sort()
      .join(),
  );
  const sentences = bothSides((side) => statements[side].flatMap(({ text }) => text ?? []));
  const actors =
    area === "rule" ? statementsOf(edits).flatMap(({ actor }) => (actor ? victimOf(actor) : [])) : [];
  const unquoted = sides.flatMap((side) => {
    const ids = statements[side].filter(({ text }) => text === undefined).map(({ id }) => code(id));
    return ids.length > 0 ? [`${side === "old" ? "Was" : "Now"}, by id: ${listed(ids)}`] : [];
  });
  return {
    id: changeId(area, kind, ...identity),
    kind,
    area,
    severity: "review",
    breaks: distinct(actors).sort(),
    ...told,
    ...(unquoted.length > 0 && { details: unquoted }),
    sentences: Object.fromEntries(Object.entries(sentences).filter(([, texts]) => texts.length > 0)),
    at: (statements.new[0] ?? statements.old[0])?.at,
  };
}

/** Nothing can prove a sentence harmless, so each finding is for review. */
export function statementChanges(
  edits: readonly Edit[],
  facts: Pair<Facts>,
  sectionKey: SectionKey,
): Change[] {
  const titles = bothSides((side) => titlesOf(facts[side]));
  const columns = sides.flatMap((side) => facts[side].tables.flatMap((table) => table.columns));
  const platformTitles = new Map(columns.map(({ id, title }) => [id, title]));
  const titleOf: PlatformTitle = (id) => platformTitles.get(id) ?? id;

  const spoken = bothSides(
    (side) =>
      new Set(facts[side].statements.map(({ section }) => sectionKey(section, side === "new" ? 1 : 0))),
  );
  const sectionOf = (edit: Edit) => sectionKey(edit.statement.section, edit.new ? 1 : 0);
  return [...groupBy(edits, sectionOf)].flatMap(([id, all]) => {
    const section = titles.new.get(id) ?? titles.old.get(id);
    const isWhole =
      sides.some((side) => !spoken[side].has(id)) && all.every((edit) => !edit.old || !edit.new);
    const told = all.map((edit) => ({ edit, ...(isWhole ? topicInWhole(edit) : topicOf(edit, titleOf)) }));
    const groups = groupBy(told, (entry) => {
      const { edit, alone, noun, scope } = entry;
      // What came from another section stays apart, as it would if the versions were swapped.
      return alone ? entry : `${noun}${scope} ${edit.old ? sectionKey(edit.old.section, 0) : id}`;
    });
    return [...groups.values()].flatMap((group) =>
      group.slice(0, 1).map((first) => {
        const own = inReadingOrder(group.map(({ edit }) => edit));
        const message =
          own.length === 1
            ? messageOf(first.edit, topicOf(first.edit, titleOf), titleOf)
            : summaryOf(own, first);
        return changeOf(own, { subject: section ?? "Introduction", message, section });
      }),
    );
  });
}
