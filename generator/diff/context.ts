import type { Fact, Facts, Operation, Origin, Slot } from "../model/facts.js";
import type { Schema } from "../schema/schema.js";
import {
  type Area,
  bothSides,
  type Change,
  type ChangeSeverity,
  changeId,
  type Pair,
  type Side,
  type Victim,
  victims,
} from "./change.js";
import type { Comparer } from "./compare/comparer.js";
import { introductionsOf, namesIn, wireName } from "./prose/introductions.js";
import { deprecation } from "./schema/edit.js";
import { sentence } from "../text/wording.js";

/** What the parts of a diff share. The old facts already use the new names of renamed types. */
export interface Context {
  facts: Pair<Facts>;
  comparer: Comparer;
  /** Gives a change the section and position of a fact of that side. */
  locate(fact: Fact, side: Side): (change: Change) => Change;
  /** The same for a key or method that came or went, with the sentences that present it. */
  announce(fact: Slot | Operation, side: Side, change: Change): Change;
  /** Whether an old fact may have gone with an example: its section stays, and no prose dropped its name. */
  leftWithExample(fact: Fact, name: string): boolean;
}

export function contextOf(facts: Pair<Facts>, comparer: Comparer): Context {
  const titles = bothSides((side) => new Map(facts[side].sections.map(({ id, title }) => [id, title])));
  const named = bothSides((side) => new Set(facts[side].statements.flatMap(namesIn)));
  const introductions = introductionsOf(facts);
  const locate: Context["locate"] = (fact, side) => (change) => ({
    ...change,
    section: titles[side].get(fact.section),
    at: fact.at,
  });
  return {
    facts,
    comparer,
    locate,
    announce(fact, side, change) {
      const texts = introductions[side].get(wireName(fact))?.flatMap(({ text }) => text ?? []) ?? [];
      return locate(fact, side)(texts.length > 0 ? { ...change, sentences: { [side]: texts } } : change);
    },
    leftWithExample: (fact, name) =>
      titles.new.has(fact.section) && (!named.old.has(name) || named.new.has(name)),
  };
}

export interface Note extends Pick<Change, "kind" | "severity" | "names"> {
  /** Follows the subject. */
  phrase: string;
  breaks?: readonly Victim[];
}

/** A change that concerns a fact as a whole, and not the values of its schema. */
export function noted(
  area: Area,
  subject: string,
  { kind, severity, phrase, names, breaks = [] }: Note,
): Change {
  return {
    id: changeId(area, kind, subject, phrase),
    kind,
    area,
    subject,
    severity,
    breaks: victims.filter((victim) => breaks.includes(victim)),
    message: sentence(phrase),
    ...(names && { names }),
  };
}

export function deprecationNotes(pair: Pair<{ deprecated?: boolean }>): Note[] {
  const now = pair.new.deprecated ?? false;
  return now === (pair.old.deprecated ?? false) ? [] : [{ ...deprecation(now), severity: "compatible" }];
}

/** Prose that names a declared type binds it outright. An example only suggests one. */
export const isInferred = ({ origin }: Fact, schema: Schema): boolean =>
  origin === "example" || (origin === "prose" && !schema.$ref);

/** What was read from a sentence may have been misread in either version, so it never counts as broken. */
export const severityOf = (...origins: Origin[]): ChangeSeverity =>
  origins.includes("prose") ? "review" : "breaking";

export const removalNote = ({ origin }: Fact, certain: boolean, breaks: readonly Victim[]): Note => ({
  kind: "removed",
  phrase: certain ? "is gone" : "is no longer shown, which may only mean that an example went",
  severity: certain ? severityOf(origin) : "review",
  breaks: [...breaks, "imports"],
});
