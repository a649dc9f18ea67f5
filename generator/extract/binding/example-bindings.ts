import { groupBy } from "../../collections.js";
import type { Binding, Example, Operation, Slot } from "../../model/facts.js";
import { accepts } from "../../schema/accepts.js";
import { isJsonObject, type JsonObject } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { carrierByShape } from "./carriers.js";
import type { DeclaredTypes } from "./declared-types.js";
import type { KeyPlace } from "./key-places.js";
import { type Shown, walkJson } from "./shown-messages.js";
import { type ToolRole, toolPayload, toolPayloads } from "./tool-roles.js";

export interface Bound {
  slots: ReadonlyMap<KeyPlace, Slot>;
  operations: readonly Operation[];
  roles: readonly ToolRole[];
  types: DeclaredTypes;
}

/** Values that are instances of a type declared in the same section, and that nothing else accounts for. */
function typeBindings({ value, section }: Shown, bound: readonly Binding[], types: DeclaredTypes): Binding[] {
  const taken = new Set(bound.map(({ path }) => JSON.stringify(path)));
  const bindings: Binding[] = [];
  walkJson(value, (node, path) => {
    if (taken.has(JSON.stringify(path)) || path.at(-1) === "inputSchema" || path.at(-1) === "outputSchema")
      return false;
    if (path.length > 0 && !isJsonObject(node)) return true;
    const candidates =
      path.length === 0 ? [...types.in(section), ...types.freeAround(section)] : types.freeIn(section);
    const type = candidates.find((candidate) => types.fits(candidate, node));
    if (type) bindings.push({ target: type.name, as: "type", path });
    return !type;
  });
  return bindings;
}

/** An example with no envelope, which has the fields of one half of a method nearby. */
function bareHalf(
  value: JsonObject,
  operations: readonly Operation[],
  { definitions }: DeclaredTypes,
): Binding[] {
  const keys = Object.keys(value);
  for (const operation of operations) {
    for (const as of ["params", "result"] as const) {
      const schema = operation[as];
      const declared = schema ? shapesOf([schema], definitions).flatMap(declaredKeys) : [];
      const fits = schema && keys.length > 0 && keys.every((key) => declared.includes(key));
      if (fits && accepts(schema, value, definitions)) return [{ target: operation.id, as, path: [] }];
    }
  }
  return [];
}

function coreBinding({ value, message }: Shown): Binding[] {
  if (message) return [{ target: message.method, as: "core", path: message.path }];
  if (!isJsonObject(value)) return [];
  if (value.jsonrpc && value.error) return [{ target: "error", as: "core", path: ["error"] }];
  const isField =
    typeof value.type === "string" && /^(?:string|number|integer|boolean|array)$/.test(value.type);
  const target = carrierByShape(value) ?? (isField ? "form-field" : undefined);
  return target ? [{ target, as: "core", path: [] }] : [];
}

export function bindExamples(shown: readonly Shown[], { slots, operations, roles, types }: Bound): Example[] {
  const byMethod = new Map(operations.map((operation) => [operation.method, operation]));
  const byTop = groupBy(operations, ({ section }) => types.topics.top(section));
  const roleOf = new Map(
    roles.flatMap((role) => role.shown.map((example) => [example, role.operation] as const)),
  );
  const keysIn = groupBy(
    [...slots].flatMap(([place, slot]) => place.shown.map((key) => ({ ...key, slot }))),
    (key) => key.shown,
  );
  return shown.map((example) => {
    const { value, message, section, at } = example;
    const bindings = (keysIn.get(example) ?? []).map(
      ({ slot, path }): Binding => ({ target: slot.id, as: "slot", path }),
    );
    const [role, operation] = [roleOf.get(example), message && byMethod.get(message.method)];
    if (message && role && toolPayload(example) !== undefined) {
      bindings.push({
        target: role.id,
        as: message.half,
        path: [...message.path, toolPayloads[message.half]],
      });
    } else if (message?.body !== undefined && operation?.[message.half]) {
      bindings.push({ target: operation.id, as: message.half, path: message.path });
    }
    bindings.push(...typeBindings(example, bindings, types));
    if (bindings.length === 0 && !message && isJsonObject(value)) {
      bindings.push(...bareHalf(value, byTop.get(types.topics.top(section)) ?? [], types));
    }
    return {
      bindings: bindings.length > 0 ? bindings : coreBinding(example),
      value,
      section,
      origin: "example",
      at,
    };
  });
}
