import type { Fact, Facts } from "../model/facts.js";
import type { Schema } from "../schema/schema.js";
import { type Area, type Change, changeId, type Pair, type Side, type Victim, victims } from "./change.js";
import type { Comparer } from "./compare/comparer.js";
import { deprecation } from "./schema/edit.js";
import { sentence } from "./wording.js";

/** What the parts of a diff share. The old facts already use the new names of renamed types. */
export interface Context {
  facts: Pair<Facts>;
  comparer: Comparer;
  /** The section and position to show for a fact of that side. */
  placeOf(fact: Fact, side: Side): Pick<Change, "section" | "at">;
}

export interface Note extends Pick<Change, "kind" | "severity"> {
  /** Follows the subject. */
  phrase: string;
  breaks?: readonly Victim[];
}

/** A change that concerns a fact as a whole, and not the values of its schema. */
export function noted(area: Area, subject: string, { kind, severity, phrase, breaks = [] }: Note): Change {
  return {
    id: changeId(area, kind, subject, phrase),
    kind,
    area,
    subject,
    severity,
    breaks: victims.filter((victim) => breaks.includes(victim)),
    message: sentence(phrase),
  };
}

export function deprecationNotes(pair: Pair<{ deprecated?: boolean }>): Note[] {
  const now = pair.new.deprecated ?? false;
  return now === (pair.old.deprecated ?? false) ? [] : [{ ...deprecation(now), severity: "compatible" }];
}

/** Prose that names a declared type binds it outright. An example only suggests one. */
export const isInferred = ({ origin }: Fact, schema: Schema): boolean =>
  origin === "example" || (origin === "prose" && !schema.$ref);
