import { type Operation, originOf } from "../model/facts.js";
import { bothSides, type Change, type Pair, sides, type Victim } from "./change.js";
import { fingerprint } from "./compare/fingerprint.js";
import {
  type Context,
  deprecationNotes,
  isInferred,
  type Note,
  noted,
  removalNote,
  severityOf,
} from "./context.js";
import { commonFlow, type Direction, directionNotes, everyoneIn, flowOf, route } from "./flows.js";
import { match } from "./matching.js";
import { diffSchemas } from "./schema/findings.js";
import { code } from "../text/wording.js";

const nouns = { request: "request", notification: "notification", tool: "tool role" };
const isExtended = ({ core, defined }: Operation) => core && !defined;
const directionOf = (operation: Operation): Direction => [operation.sender, operation.receiver];

function versionsText({ versions: { from, to } = {} }: Operation): string {
  if (from && to) return `protocol versions ${code(from)} to ${code(to)}`;
  if (from) return `protocol version ${code(from)} and later`;
  return to ? `protocol version ${code(to)} and earlier` : "every protocol version";
}

function notesOn(pair: Pair<Operation>, breaks: Victim[]): Note[] {
  const { old, new: next } = pair;
  const notes = [...directionNotes(bothSides((side) => directionOf(pair[side]))), ...deprecationNotes(pair)];
  const note = (level: Note["severity"], phrase: string) =>
    notes.push({ kind: "changed", severity: level, phrase, breaks: level === "compatible" ? [] : breaks });
  const severity = severityOf(old.origin, next.origin);

  if (old.id !== next.id) {
    const phrase = `is now called ${code(next.id)}`;
    notes.push({
      kind: "renamed",
      names: { old: old.id, new: next.id },
      severity,
      phrase,
      breaks: [...breaks, "imports"],
    });
  }
  if (old.kind !== next.kind) note(severity, `is now a ${nouns[next.kind]}, and was a ${nouns[old.kind]}`);
  else if (!old.result !== !next.result)
    note("review", `${next.result ? "now" : "no longer"} shows its result`);
  if (old.capability !== next.capability) {
    const phrase = next.capability ? `now needs ${code(next.capability)}` : "no longer needs a capability";
    note("review", phrase);
  }
  if (old.setting !== next.setting) {
    note(
      "review",
      next.setting ? `now needs the setting ${code(next.setting)}` : "no longer needs a setting",
    );
  }
  if (versionsText(old) !== versionsText(next)) {
    const later = (next.versions?.from ?? "") > (old.versions?.from ?? "");
    const earlier = (next.versions?.to ?? "~") < (old.versions?.to ?? "~");
    note(
      later || earlier ? "review" : "compatible",
      `is now for ${versionsText(next)}, and was for ${versionsText(old)}`,
    );
  }
  return notes;
}

function diffHalf({ comparer }: Context, pair: Pair<Operation>, half: "params" | "result"): Change[] {
  const { old, new: next } = bothSides((side) => pair[side][half]);
  if (!old || !next) return [];
  const schemas = { old, new: next };
  const directions = bothSides((side): Direction[] => {
    const { sender, receiver } = pair[side];
    return [half === "params" ? [sender, receiver] : [receiver, sender]];
  });
  return diffSchemas(comparer, {
    area: "operation",
    name: `${pair.new.id} ${half}`,
    schemas,
    flow: commonFlow(directions),
    // An operation's origin is that of its params. A result is declared only as a named type.
    inferred: sides.some((side) =>
      half === "params" ? isInferred(pair[side], schemas[side]) : !schemas[side].$ref,
    ),
    // A sentence may tie a declared type to the method, and then another type there is its doing.
    worded: sides.some(
      (side) => (half === "params" ? pair[side].origin : originOf(pair[side], half)) === "prose",
    ),
  });
}

export function diffOperations(context: Context): Change[] {
  const { pairs, rest } = match(
    bothSides((side) => context.facts[side].operations),
    (operation) => operation.id,
    ({ kind, core, section, params, result }) =>
      JSON.stringify([
        kind,
        core,
        params.$ref ?? section,
        fingerprint(params),
        result && fingerprint(result),
      ]),
  );

  const kept = pairs.flatMap((pair) => {
    const breaks = everyoneIn(commonFlow(bothSides((side) => [directionOf(pair[side])])));
    return [
      ...notesOn(pair, breaks).map((note) => noted("operation", pair.old.id, note)),
      ...diffHalf(context, pair, "params"),
      ...diffHalf(context, pair, "result"),
    ].map(context.locate(pair.new, "new"));
  });
  const removed = rest.old.map((operation) => {
    const breaks = everyoneIn(flowOf([directionOf(operation)]));
    const inPassing = operation.kind !== "tool" && context.leftWithExample(operation, operation.id);
    const note: Note = isExtended(operation)
      ? { ...removalNote(operation, false, breaks), phrase: "is no longer extended by this spec" }
      : removalNote(operation, !inPassing || operation.origin !== "example", breaks);
    return context.announce(operation, "old", noted("operation", operation.id, note));
  });
  const added = rest.new.map((operation) => {
    const news = isExtended(operation) ? "is now extended by this spec" : `is a new ${nouns[operation.kind]}`;
    const note: Note = {
      kind: "added",
      phrase: news + route(directionOf(operation)),
      severity: "compatible",
    };
    return context.announce(operation, "new", noted("operation", operation.id, note));
  });
  return [...kept, ...removed, ...added];
}
