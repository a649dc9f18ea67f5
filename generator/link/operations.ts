import { pascalCase } from "change-case";
import { capabilityOwners } from "../extract/binding/carriers.js";
import { gateFor } from "../extract/binding/direction.js";
import { isCoreMethod } from "../extract/binding/protocol.js";
import type { Fact, Operation } from "../model/facts.js";
import type { ModelOperation, ModelSlot } from "../model/model.js";
import type { Schema } from "../schema/schema.js";
import type { Directives } from "./directives.js";
import type { Linking } from "./linking.js";
import { operationNameWishes } from "./name-wishes.js";
import { isMemberName, Names } from "./names.js";
import type { TypeTable } from "./type-table.js";

type Directive = Directives["operation"];

/** The operations that directives add. Only one that gives a `kind` does, so that a misspelt method is an error. */
function addedOperations({ extract, supplements, citations, reporter }: Linking): Operation[] {
  const ids = new Set(extract.operations.map(({ id }) => id));
  return supplements.directives.operation.flatMap(({ operation: id, kind, restsOn, at }): Operation[] => {
    if (ids.has(id)) return [];
    if (!kind) {
      reporter.report("operation-gone", at, { method: id });
      return [];
    }
    const section = citations.follow(restsOn)[0]?.statement.section ?? "";
    return [
      {
        id,
        kind,
        method: id,
        core: isCoreMethod(id) || undefined,
        params: { type: "object" },
        section,
        origin: "supplement",
        at,
      },
    ];
  });
}

/** The capability that a directive names, or the one that suits a direction which it has changed. */
function capabilityOf(
  now: Operation,
  was: Operation,
  directive: Directive,
  slots: readonly ModelSlot[],
  { extract, reporter }: Linking,
) {
  const { sender, receiver } = now;
  const { capability: target, at } = directive;
  if (target === null) return undefined;
  if (target === undefined && sender === was.sender && receiver === was.receiver) return was.capability;
  const key = target ?? slots.find(({ id }) => id === was.capability)?.key ?? extract.identifier;
  const named = slots.filter(
    (slot) => capabilityOwners[slot.carrier] && (slot.name === target || slot.key === key),
  );
  const gate = (sender && receiver && gateFor([sender, receiver], named)) ?? (target ? named[0] : undefined);
  if (target && !gate) reporter.report("target-gone", at, { kind: "capability", target });
  return gate?.id;
}

function overruled(
  operation: Operation,
  directive: Directive,
  slots: readonly ModelSlot[],
  linking: Linking,
): Operation {
  const { kind = operation.kind, versions, errors, setting, deprecated } = directive;
  const now: Operation = {
    ...operation,
    kind,
    sender: directive.sender ?? operation.sender,
    receiver: directive.receiver ?? operation.receiver,
    result: kind === "notification" ? undefined : (operation.result ?? { type: "object" }),
    versions: versions ? (Object.keys(versions).length > 0 ? versions : undefined) : operation.versions,
    errors: errors ?? operation.errors,
    deprecated: deprecated ?? operation.deprecated,
  };
  if (now.sender && now.sender === now.receiver)
    linking.reporter.report("bad-directive", directive.at, {
      problem: `the ${now.sender} would send it to itself; give both "sender" and "receiver"`,
    });
  const capability = capabilityOf(now, operation, directive, slots, linking);
  const held = {
    direction: directive.sender,
    result: directive.result,
    capability: directive.capability,
    versions,
    errors,
  };
  const origins = Object.fromEntries(
    Object.entries(held).flatMap(([aspect, given]) => (given ? [[aspect, "supplement"]] : [])),
  );
  return {
    ...now,
    capability,
    setting: setting ?? (capability === operation.capability ? operation.setting : undefined),
    ...(Object.keys(origins).length > 0 && { origins: { ...operation.origins, ...origins } }),
  };
}

export function linkOperations(
  linking: Linking,
  table: TypeTable,
  slots: readonly ModelSlot[],
  extensionOf: (section: string) => string,
): ModelOperation[] {
  const { extract, supplements, reporter } = linking;
  const directives = new Map(
    supplements.directives.operation.map((directive) => [directive.operation, directive]),
  );
  const names = new Names("operation", reporter, isMemberName);
  for (const { name, at } of directives.values()) if (name) names.claim(name, at);
  return [...extract.operations, ...addedOperations(linking)].map((read) => {
    const directive = directives.get(read.id);
    const operation = directive ? overruled(read, directive, slots, linking) : read;
    const { sender, receiver } = operation;
    const name = directive?.name ?? names.invent(...operationNameWishes(operation, linking.name));
    const refer = (shape: Schema, given: string | undefined, suffix: string) => {
      const chosen =
        directive && given ? { name: given, at: directive.at, reason: directive.reason } : undefined;
      // The half that needs a name is the one that was not declared.
      const owner: Fact = operation.origin === "declared" ? { ...operation, origin: "example" } : operation;
      return table.refer(shape, { chosen, fallback: pascalCase(name) + suffix, owner });
    };
    if (!sender || !receiver)
      reporter.report("unknown-direction", operation.at, { method: operation.method });
    return {
      name,
      ...operation,
      sender: receiver && sender,
      receiver: sender && receiver,
      params: refer(operation.params, directive?.params, operation.kind === "tool" ? "Arguments" : "Params"),
      result: operation.result && refer(operation.result, directive?.result, "Result"),
      extension: extensionOf(operation.section),
      doc: directive?.doc,
    };
  });
}
