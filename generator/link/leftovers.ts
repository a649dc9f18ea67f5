import type { Reporter } from "../diagnostics/reporter.js";
import { declaredCarriers } from "../extract/binding/declared-carriers.js";
import { DeclaredTypes } from "../extract/binding/declared-types.js";
import type { Doubt } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { Topics } from "../model/topics.js";
import { directReferences } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { Linking } from "./linking.js";

const lineToAdd = ({ kind, name, carrier = "tool", path = ["_meta", name] }: Doubt): string =>
  ({
    method: name.includes("notifications/")
      ? `{ "operation": "${name}", "kind": "notification", "sender": "server", "receiver": "client" }`
      : `{ "operation": "${name}", "kind": "request", "sender": "client", "receiver": "server" }`,
    key: `{ "slot": "${name}", "on": "${carrier}", "path": [${path.map((step) => JSON.stringify(step)).join(", ")}], "type": "NAME" }`,
    type: "a ts block that declares it",
  })[kind];

/** Warns of each name that the document has and that nothing is generated for. */
export function reportLeftOut(doubts: readonly Doubt[], reporter: Reporter): void {
  for (const doubt of doubts) {
    const { at, kind, name, reason } = doubt;
    reporter.report("left-out", at, { kind, name, reason, line: lineToAdd(doubt) });
  }
}

/** The declared types that nothing refers to, sends or restates. */
function unboundTypes(model: Model, { extract, supplements }: Linking) {
  const used = new Set([
    ...[...model.types, ...model.slots, ...(model.resultTypes ?? [])].flatMap(({ schema }) =>
      directReferences(schema),
    ),
    ...model.operations.flatMap(({ params, result = {} }) => [params, result].flatMap(directReferences)),
    ...(model.errors ?? []).flatMap(({ name, data = {} }) => [`${name}Error`, ...directReferences(data)]),
    ...model.types.flatMap(({ name, directions }) => (directions ? [name] : [])),
    ...supplements.directives.standalone.map(({ standalone }) => standalone),
  ]);
  const unused = extract.types.filter(({ name }) => !used.has(name) && !coreDefinitions().has(`MCP.${name}`));
  if (unused.length === 0) return [];
  const definitions = new Map(extract.types.map(({ name, schema }) => [name, schema]));
  const types = new DeclaredTypes(extract.types, definitions, new Topics([]));
  const carriers = new Set(declaredCarriers(extract.types, types).map(({ type }) => type));
  return unused.filter((type) => !carriers.has(type));
}

/** Warns about the examples, declarations and names that found no place on the wire. */
export function reportLeftovers(model: Model, linking: Linking): void {
  const { extract, supplements, reporter } = linking;
  for (const { bindings, section, at } of extract.examples)
    if (bindings.length === 0) reporter.report("unbound-example", at, { section });
  const known = new Set([
    ...model.operations.map(({ id }) => id),
    ...model.slots.map(({ key }) => key),
    ...model.types.map(({ name }) => name),
  ]);
  reportLeftOut(extract.doubts?.filter(({ name }) => !known.has(name)) ?? [], reporter);
  for (const { standalone: target, at } of supplements.directives.standalone)
    if (!known.has(target)) reporter.report("target-gone", at, { kind: "type", target });
  if (model.operations.length + model.slots.length === 0) return;
  for (const { name, at } of unboundTypes(model, linking)) reporter.report("unbound-type", at, { name });
}
