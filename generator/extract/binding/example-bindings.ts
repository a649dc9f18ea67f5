import { groupBy } from "../../collections.js";
import type { Binding, Example, NamedType, Operation, Slot } from "../../model/facts.js";
import { accepts } from "../../schema/accepts.js";
import { isJsonObject, type JsonObject } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import type { DeclaredTypes } from "./declared-types.js";
import type { KeyPlace } from "./key-places.js";
import { sketchAt, walkSketch } from "./loose-json.js";
import { carrierOfSketch } from "./carriers.js";
import type { Shown } from "./shown-messages.js";
import { type ToolRole, toolPayload, toolPayloads } from "./tool-roles.js";

export interface Bound {
  slots: ReadonlyMap<KeyPlace, Slot>;
  operations: readonly Operation[];
  roles: readonly ToolRole[];
  types: DeclaredTypes;
}

/** Values that are instances of a type declared in the same section, and that nothing else accounts for. */
function typeBindings(
  { sketch, section }: Shown,
  bound: readonly Binding[],
  types: DeclaredTypes,
): Binding[] {
  const taken = new Set(bound.map(({ path }) => JSON.stringify(path)));
  const bindings: Binding[] = [];
  const isFree = ({ name }: NamedType) => types.isFree(name);
  walkSketch(sketch, (node, path) => {
    if (taken.has(JSON.stringify(path)) || path.at(-1) === "inputSchema" || path.at(-1) === "outputSchema")
      return false;
    if (path.length > 0 && !node.members) return true;
    const alike = types.like(section, node);
    const here = alike.filter((type) => type.section === section);
    const candidates = path.length === 0 ? [...here, ...alike.filter(isFree)] : here.filter(isFree);
    const type = candidates.find((candidate) => types.fits(candidate, node));
    if (type) bindings.push({ target: type.name, as: "type", path });
    return !type;
  });
  return bindings;
}

/** Binds an example with no envelope, which has the fields of one half of a method nearby. */
function bareHalves(operations: readonly Operation[], { definitions, topics }: DeclaredTypes) {
  const placeOf = (section: string, key: string) => `${topics.top(section)} ${key}`;
  const fields = operations.flatMap((operation) =>
    (["params", "result"] as const).flatMap((as) => {
      const schema = operation[as];
      if (!schema) return [];
      const declared = new Set(shapesOf([schema], definitions).flatMap(declaredKeys));
      return Array.from(declared, (key) => ({ key, operation, as, schema, declared }));
    }),
  );
  const byPlace = groupBy(fields, ({ operation, key }) => placeOf(operation.section, key));
  const byKey = groupBy(
    fields.filter(({ as }) => as === "result"),
    ({ key }) => key,
  );
  return (whole: JsonObject, section: string): Binding[] => {
    // A response whose request is not shown may be to a method anywhere.
    const answer = whole.jsonrpc && isJsonObject(whole.result) ? whole.result : undefined;
    const value = answer ?? whole;
    const keys = Object.keys(value);
    const [fewest] = keys
      .map((key) => (answer ? byKey.get(key) : byPlace.get(placeOf(section, key))) ?? [])
      .sort((a, b) => a.length - b.length);
    const half = fewest?.find(
      ({ schema, declared }) => keys.every((key) => declared.has(key)) && accepts(schema, value, definitions),
    );
    return half ? [{ target: half.operation.id, as: half.as, path: answer ? ["result"] : [] }] : [];
  };
}

function coreBinding({ sketch, message }: Shown): Binding[] {
  const { value } = sketch;
  if (message) return [{ target: message.method, as: "core", path: message.path }];
  if (!isJsonObject(value)) return [];
  if (value.error) return [{ target: "error", as: "core", path: ["error"] }];
  const isField =
    typeof value.type === "string" && /^(?:string|number|integer|boolean|array)$/.test(value.type);
  const target =
    carrierOfSketch(sketch) ??
    Object.keys(value).find((key) => /capabilities$/i.test(key)) ??
    (isField ? "form-field" : undefined);
  return target ? [{ target, as: "core", path: [] }] : [];
}

export function bindExamples(shown: readonly Shown[], { slots, operations, roles, types }: Bound): Example[] {
  const byMethod = new Map(operations.map((operation) => [operation.method, operation]));
  const bareHalf = bareHalves(operations, types);
  const roleOf = new Map(
    roles.flatMap((role) => role.shown.map((example) => [example, role.operation] as const)),
  );
  const keysIn = groupBy(
    [...slots].flatMap(([place, slot]) => place.shown.map((key) => ({ ...key, slot }))),
    (key) => key.shown,
  );
  return shown.flatMap((example): Example[] => {
    const { sketch, json, message, section, at } = example;
    if (message?.schema) return [];
    const { value } = sketch;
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
      bindings.push(...bareHalf(value, section));
    }
    // What leaves something out can't be checked, nor made a test.
    const whole = bindings.filter(({ path }) => sketchAt(sketch, path)?.exact);
    const found = whole.length > 0 ? whole : bindings.length > 0 ? undefined : coreBinding(example);
    return found && (json || whole.length > 0)
      ? [{ bindings: found, value, section, origin: "example", at }]
      : [];
  });
}
