import { groupBy, oncePer } from "../collections.js";
import type { Carrier } from "../model/facts.js";
import type { Model, ModelSlot } from "../model/model.js";
import { type Definitions, own, refName, type Schema } from "../schema/schema.js";

const blockTypeNames: Record<string, string> = {
  text: "TextContent",
  image: "ImageContent",
  audio: "AudioContent",
  resource_link: "ResourceLink",
  resource: "EmbeddedResource",
};

const carrierTypeNames: Partial<Record<Carrier, string[]>> = {
  tool: ["Tool"],
  resource: ["Resource"],
  "resource-contents": ["TextResourceContents", "BlobResourceContents"],
  "server-capabilities": ["ServerCapabilities"],
  "client-capabilities": ["ClientCapabilities"],
};

const operationsByMethod = oncePer(({ operations }: Model) => groupBy(operations, ({ method }) => method));

/** The names of the model's types whose values carry `slot`. */
function carryingTypes(slot: ModelSlot, model: Model, coreNames: ReadonlyMap<string, string>): string[] {
  const core =
    slot.carrier === "content-block"
      ? (slot.blockTypes ?? Object.keys(blockTypeNames)).map((type) => own(blockTypeNames, type))
      : (carrierTypeNames[slot.carrier] ?? []);
  const halves = /^(params|result):(.*)$/s.exec(slot.carrier);
  const messages = halves
    ? (operationsByMethod(model).get(halves[2] ?? "") ?? [])
        .filter((operation) => operation.kind !== "tool")
        .map((operation) => (halves[1] === "params" ? operation.params : operation.result)?.$ref)
    : [];
  return [
    ...core.flatMap((name) => coreNames.get(name ?? "") ?? []),
    ...messages.flatMap((ref) => (ref ? [refName(ref)] : [])),
  ];
}

function graft(carrier: Schema, path: readonly string[], value: Schema, definitions: Definitions): Schema {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  if (carrier.$ref) {
    const target = definitions.get(refName(carrier.$ref)) ?? {};
    return graft({ ...target, description: carrier.description }, path, value, definitions);
  }
  if (carrier.anyOf)
    return { ...carrier, anyOf: carrier.anyOf.map((arm) => graft(arm, path, value, definitions)) };
  if (carrier.allOf) return { ...carrier, allOf: [...carrier.allOf, graft({}, path, value, definitions)] };
  const existing = own(carrier.properties, key);
  const declared = existing === false || (existing && rest.length === 0);
  if (declared || (carrier.type ?? "object") !== "object") return carrier;
  const grafted = graft(existing ?? {}, rest, value, definitions);
  return { ...carrier, type: "object", properties: { ...carrier.properties, [key]: grafted } };
}

/**
 * The model's types as values are checked: each slot is a property of the types that carry it, so
 * it is validated wherever it is nested. TypeScript types leave the slots out, which keeps MCP's
 * types interchangeable with the official ones.
 */
export const wireSchemas = oncePer((model: Model): Definitions => {
  const definitions = new Map(model.types.map(({ name, schema }) => [name, schema]));
  const coreNames = new Map(
    model.types.flatMap(({ name, coreName }) => (coreName ? [[coreName, name] as const] : [])),
  );
  for (const slot of model.slots) {
    for (const name of carryingTypes(slot, model, coreNames)) {
      definitions.set(name, graft(definitions.get(name) ?? {}, slot.path, slot.schema, definitions));
    }
  }
  return definitions;
});
