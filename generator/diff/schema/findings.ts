import { groupBy } from "../../collections.js";
import type { Schema } from "../../schema/schema.js";
import {
  type Area,
  bothSides,
  type Change,
  type ChangeSeverity,
  changeId,
  type Pair,
  sides,
  type Victim,
  victims,
} from "../change.js";
import { type Comparer, relationOf } from "../compare/comparer.js";
import { firstFound, isFound } from "../compare/outcome.js";
import type { Flow } from "../flows.js";
import { code, listed, sentence } from "../../text/wording.js";
import { type Effect, effectsOf } from "./effects.js";
import { slicesOf } from "./slices.js";

/** A schema that both versions have. */
export interface Root {
  area: Area;
  name: string;
  schemas: Pair<Schema>;
  flow: Flow;
  /** Read off examples or prose in either version, so a difference may be one of presentation. */
  inferred: boolean;
  /** Read from a sentence in either version, so that nothing in it counts as broken. */
  worded?: boolean;
}

const verbs = {
  wider: "widens",
  narrower: "narrows",
  disjoint: "changes",
  same: "changes",
  unknown: "changes",
};
const phrasesOf = (effects: readonly Effect[]) =>
  [...new Set(effects.map((effect) => effect.phrase))].sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1));
const rank = (phrase: string) => Number(phrase.includes("deprecate"));

/** `sites` holds the same edits at one path, once for each union arm that has them. */
function findingOf(root: Root, sites: Effect[][]): Change {
  const effects = sites.flat();
  const path = effects[0]?.path ?? "";
  const onlyIn = bothSides((side) => firstFound(effects, (effect) => effect.onlyIn[side]));
  const relation = relationOf(onlyIn);
  const proven = sides.filter((side) => isFound(onlyIn[side]));
  const undecided = sides.filter((side) => onlyIn[side] === "unknown");
  const breaksImports = effects.some((effect) => effect.breaksImports);
  const toReview = undecided.length > 0 || effects.some((effect) => effect.atLeast === "review");
  const severity: ChangeSeverity =
    proven.length > 0 || breaksImports ? "breaking" : toReview ? "review" : "compatible";

  // What only the old version accepts, its producers still send. What only the new does, its consumers now get.
  const harmed = { old: root.flow.producers, new: root.flow.consumers };
  const suspected = undecided.length > 0 ? undecided : sides;
  // Under another name, an optional value is valid but goes unread.
  const names = effects.find((effect) => effect.names)?.names;
  const affected = names ? sides : severity === "review" ? suspected : proven;
  const breaks = new Set<Victim>(affected.flatMap((side) => harmed[side]));
  if (breaksImports) breaks.add("imports");

  const shown = [...effects.map((effect) => effect.onlyIn), ...effects.map((effect) => effect.undeclared)];
  const [witness] = shown.flatMap((outcomes) =>
    sides.flatMap((acceptedBy) => {
      const outcome = outcomes?.[acceptedBy];
      return isFound(outcome) ? [{ witness: outcome.value, witnessOf: root.name, acceptedBy }] : [];
    }),
  );

  const arms = sites.map((site) => site[0]?.arms.join(" in ") ?? "").sort();
  const where = sites.length > 1 ? `, in ${sites.length} alternatives` : arms[0] ? `, in ${arms[0]}` : "";
  const phrases = phrasesOf(effects);
  const text = listed(phrases.map((phrase) => phrase.replace(/^\{verb\}/, verbs[relation]))) + where;
  const notes = [
    effects.find((effect) => effect.hint)?.hint ?? false,
    undecided.length > 0 && proven.length === 0 && "Whether any value is affected could not be decided.",
    undecided.length > 0 && proven.length > 0 && "It may break the other direction too.",
    proven.length > 0 && !root.flow.known && "The spec doesn't say who sends it, so it is judged both ways.",
  ];
  const kinds = new Set(effects.map((effect) => effect.kind));
  const [kind = "changed"] = kinds.size === 1 ? kinds : [];
  return {
    id: changeId(root.area, kind, root.name, path, ...phrases, ...arms),
    kind,
    area: root.area,
    subject: root.name + path,
    severity,
    breaks: victims.filter((victim) => breaks.has(victim)),
    message: [sentence(text), ...notes.filter((note) => note !== false)].join(" "),
    ...(names && { names }),
    ...(relation !== "same" && { relation }),
    ...(!effects.some((effect) => effect.partial) && witness),
  };
}

const inferredNote = "The shape is inferred, so only an example or the wording may have changed.";

/** The same change, for a person to judge if it would break, with the reason for the doubt. */
export const forReview = (change: Change, doubt: string): Change =>
  change.severity === "breaking"
    ? { ...change, severity: "review", message: `${change.message} ${doubt}` }
    : change;

export const asWorded = (change: Change): Change =>
  forReview(change, "This is read from a sentence, which may only have been reworded.");

/** What would break a declared shape is one finding to review in an inferred one. */
function softened({ area, name }: Root, findings: Change[]): Change[] {
  const breaking = findings.filter((finding) => finding.severity === "breaking");
  const [first] = breaking;
  if (!first) return findings;
  const together: Partial<Change> = {
    id: changeId(area, "changed", ...breaking.map((finding) => finding.id).sort()),
    kind: "changed",
    subject: name,
    breaks: victims.filter((victim) => breaking.some((finding) => finding.breaks.includes(victim))),
    message: `Changes at ${listed(breaking.map(({ subject }) => code(subject.slice(name.length).replace(/^\./, "") || "its root")))}.`,
    details: breaking.map((finding) => `${code(finding.subject)}: ${finding.message}`),
    relation: undefined,
  };
  const merged = breaking.length > 1 ? { ...first, ...together } : first;
  return [forReview(merged, inferredNote), ...findings.filter((finding) => finding.severity !== "breaking")];
}

/** One finding for each place that changed, however many edits it had and however many arms share them. */
export function diffSchemas(comparer: Comparer, root: Root): Change[] {
  const effects = slicesOf(root.schemas).flatMap(({ schemas, partial }) =>
    effectsOf(comparer, schemas).map((effect) => ({ ...effect, partial })),
  );
  const sites = groupBy(effects, ({ path, arms, unplaced, phrase }) =>
    JSON.stringify([path, arms, unplaced && phrase]),
  );
  const alike = groupBy(sites.values(), (site) => JSON.stringify([site[0]?.path, phrasesOf(site)]));
  const groups = [...alike.values()];
  const isInferred = (group: Effect[][]) => root.inferred && !group.flat().every(({ declared }) => declared);
  const findingsOf = (list: Effect[][][]) => list.map((group) => findingOf(root, group));
  const certain = findingsOf(groups.filter((group) => !isInferred(group)));
  return [
    ...(root.worded ? certain.map(asWorded) : certain),
    ...softened(root, findingsOf(groups.filter(isInferred))),
  ];
}
