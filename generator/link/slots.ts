import { pascalCase } from "change-case";
import { groupBy } from "../collections.js";
import { flowOf } from "../extract/binding/slot-parties.js";
import { directionsOf } from "../extract/binding/protocol.js";
import {
  type Carrier,
  type Example,
  type Extract,
  type Operation,
  originOf,
  type Slot,
  slotId,
} from "../model/facts.js";
import type { ModelSlot } from "../model/model.js";
import { concernsApps } from "../model/sides.js";
import type { Directives } from "./directives.js";
import type { Linking } from "./linking.js";
import { slotNameWishes } from "./name-wishes.js";
import { Names } from "./names.js";
import type { TypeTable } from "./type-table.js";

/** The extract's slots with what directives say of them, and the slots that directives add. */
function directed({
  extract,
  supplements,
  citations,
  reporter,
}: Linking): Map<Slot, Directives["slot"] | undefined> {
  const slots = new Map<Slot, Directives["slot"] | undefined>(extract.slots.map((slot) => [slot, undefined]));
  const byKey = groupBy(extract.slots, ({ key }) => key);
  const isUnclaimedProse = (slot: Slot) =>
    originOf(slot, "place") === "prose" &&
    !supplements.directives.slot.some(
      ({ slot: key, on, from }) => key === slot.key && (from ?? on) === slot.carrier,
    );
  for (const directive of supplements.directives.slot) {
    const { slot: key, on: carrier, from, at } = directive;
    const [cited] = citations.follow(directive.restsOn);
    const on = (wanted: Carrier) => byKey.get(key)?.filter((slot) => slot.carrier === wanted) ?? [];
    // A reworded sentence can seem to put its key elsewhere. The directive still says where it goes.
    const misread = cited?.reworded ? (byKey.get(key) ?? []).filter(isUnclaimedProse) : [];
    const [known] = from
      ? on(from)
      : [
          ...on(carrier).filter(({ id }) => id === slotId(carrier, directive.path ?? [])),
          ...on(carrier),
          ...on("unknown"),
          ...misread,
        ];
    const path =
      directive.path ?? (known?.carrier === "unknown" && known.path.length === 1 ? undefined : known?.path);
    if (!path || (from && !known))
      reporter.report("target-gone", at, { kind: `key on ${from ?? carrier} named`, target: key });
    else if (known?.id === slotId(carrier, path)) slots.set(known, directive);
    else {
      if (known) slots.delete(known);
      const {
        schema = {},
        section = cited?.statement.section ?? citations.sectionsOf(directive.restsOn)[0] ?? "",
        deprecated,
      } = known ?? {};
      slots.set(
        {
          id: slotId(carrier, path),
          key,
          carrier,
          path,
          schema,
          deprecated,
          section,
          origin: "supplement",
          at,
        },
        directive,
      );
    }
  }
  return slots;
}

/** What the line to add says of a key that has no place yet. */
function likelyPlace({ key, path: [holder] }: Slot): string {
  const isCapability = holder === "extensions" || holder === "experimental";
  const path = JSON.stringify([isCapability ? holder : "_meta", key]).replace('","', '", "');
  return `"on": "${isCapability ? "server-capabilities" : "tool"}", "path": ${path}`;
}

export function linkSlots(
  linking: Linking,
  table: TypeTable,
  extensionOf: (section: string) => string,
): ModelSlot[] {
  const { reporter } = linking;
  const slots = directed(linking);
  const names = new Names("slot", reporter);
  for (const directive of slots.values()) if (directive?.name) names.claim(directive.name, directive.at);
  return [...slots].map(([slot, directive]) => {
    if (slot.carrier === "unknown")
      reporter.report("unplaced-key", slot.at, { key: slot.key, place: likelyPlace(slot) });
    const name = directive?.name ?? names.invent(...slotNameWishes(slot));
    const doc = directive?.doc;
    const chosen = directive?.type
      ? { name: directive.type, at: directive.at, reason: directive.reason }
      : undefined;
    if (slot.carrier !== "unknown" && !chosen && Object.keys(slot.schema).length === 0) {
      reporter.report("untyped-key", slot.at, { key: slot.key, carrier: slot.carrier });
    }
    return {
      name,
      ...slot,
      schema: table.refer(slot.schema, { chosen, fallback: pascalCase(name) || "Slot", owner: slot, doc }),
      producer: directive?.producer ?? slot.producer,
      consumer: directive?.consumer ?? slot.consumer,
      blockTypes: directive?.blockTypes ?? slot.blockTypes,
      deprecated: directive?.deprecated ?? slot.deprecated,
      extension: extensionOf(slot.section),
      doc,
    };
  });
}

/** A slot that a supplement placed, or whose method got its direction from one, goes the way of its carrier. */
export function withParties(slots: readonly ModelSlot[], operations: readonly Operation[]): ModelSlot[] {
  const hasApps = concernsApps({ slots, operations, types: [] });
  const directions = directionsOf(operations, hasApps);
  return slots.map((slot) => {
    const [producer, consumer] = flowOf(slot.carrier, directions, hasApps) ?? [];
    return { ...slot, producer: slot.producer ?? producer, consumer: slot.consumer ?? consumer };
  });
}

/** The extract's examples, with each key that a supplement placed bound to its new slot. */
export function reboundExamples(extract: Extract, slots: readonly ModelSlot[]): Example[] {
  const placed = new Map(
    slots.flatMap(({ key, id, origin }) => (origin === "supplement" ? [[key, id]] : [])),
  );
  const ids = new Set(slots.map(({ id }) => id));
  const moved = new Map(extract.slots.flatMap(({ key, id }) => (ids.has(id) ? [] : [[id, placed.get(key)]])));
  return extract.examples.map((example) => ({
    ...example,
    bindings: example.bindings.map((binding) => ({
      ...binding,
      target: moved.get(binding.target) ?? binding.target,
    })),
  }));
}
