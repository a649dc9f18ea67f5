import { originOf, type Slot } from "../model/facts.js";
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
import { code, listed } from "../text/wording.js";

const isCapability = (slot: Slot) => slot.carrier.endsWith("-capabilities");
const isPlaced = (slot: Slot) => slot.carrier !== "unknown";
const directionOf = (slot: Slot): Direction => [slot.producer, slot.consumer];

function moveNotes({ old, new: next }: Pair<Slot>, breaks: Victim[]): Note[] {
  if (old.id === next.id) return [];
  if (old.key !== next.key) {
    const phrase = `is now called ${code(next.key)}`;
    return [
      {
        kind: "renamed",
        names: { old: old.key, new: next.key },
        phrase,
        severity: severityOf(old.origin, next.origin),
        breaks: [...breaks, "imports"],
      },
    ];
  }
  const certain = [old, next].every(
    (slot) => isPlaced(slot) && (slot.origin !== "example" || isCapability(slot)),
  );
  const phrase = isPlaced(next) ? `is now at ${code(next.id)}` : "is no longer shown at a place";
  return [
    {
      kind: "changed",
      phrase,
      severity: certain ? severityOf(originOf(old, "place"), originOf(next, "place")) : "review",
      breaks,
    },
  ];
}

function blockTypeNotes(pair: Pair<Slot>, breaks: Victim[]): Note[] {
  const { old, new: next } = bothSides((side) =>
    listed(pair[side].blockTypes?.toSorted().map(code) ?? ["all"]),
  );
  const phrase = `now goes on ${next} content blocks, where it went on ${old}`;
  return old === next ? [] : [{ kind: "changed", phrase, severity: "review", breaks }];
}

export function diffSlots(context: Context): Change[] {
  const { facts, comparer } = context;
  const { pairs, rest } = match(
    bothSides((side) => facts[side].slots),
    (slot) => slot.id,
    (slot) => JSON.stringify([slot.key, fingerprint(slot.schema)]),
    (slot) => JSON.stringify([slot.carrier, slot.path.slice(0, -1), slot.section, fingerprint(slot.schema)]),
    (slot) => slot.key,
  );

  const kept = pairs.flatMap((pair) => {
    const flow = commonFlow(bothSides((side) => [directionOf(pair[side])]));
    const breaks = everyoneIn(flow);
    const notes = [
      ...moveNotes(pair, breaks),
      ...(pair.old.id === pair.new.id ? directionNotes(bothSides((side) => directionOf(pair[side]))) : []),
      ...blockTypeNotes(pair, breaks),
      ...deprecationNotes(pair),
    ];
    const changes = diffSchemas(comparer, {
      area: "slot",
      name: pair.new.id,
      schemas: bothSides((side) => pair[side].schema),
      flow,
      inferred: sides.some((side) => isInferred(pair[side], pair[side].schema)),
      worded: sides.some((side) => pair[side].origin === "prose"),
    });
    return [...notes.map((note) => noted("slot", pair.old.id, note)), ...changes].map(
      context.locate(pair.new, "new"),
    );
  });

  const removed = rest.old.map((slot) => {
    // An example may drop a key in passing, but not a capability, which an example is the way to state.
    const inPassing =
      slot.origin === "example" && !isCapability(slot) && context.leftWithExample(slot, slot.key);
    const note = removalNote(slot, isPlaced(slot) && !inPassing, everyoneIn(flowOf([directionOf(slot)])));
    return context.announce(slot, "old", noted("slot", slot.id, note));
  });
  const added = rest.new.map((slot) => {
    const phrase = `is a new ${isCapability(slot) ? "capability" : "key"}${route(directionOf(slot))}`;
    return context.announce(
      slot,
      "new",
      noted("slot", slot.id, { kind: "added", phrase, severity: "compatible" }),
    );
  });
  return [...kept, ...removed, ...added];
}
