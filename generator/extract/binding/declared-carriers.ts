import type { Carrier, NamedType } from "../../model/facts.js";
import { type Definitions, own, refName, type Schema } from "../../schema/schema.js";
import { capabilitiesNamed, carrierByShape } from "./carriers.js";
import type { DeclaredTypes } from "./declared-types.js";
import { carrierOfCoreType, carrierOfMetaObject, coreFieldsAt } from "./protocol.js";

/** A declaration, or a part of one, that is something MCP sends. */
export interface DeclaredCarrier {
  type: NamedType;
  /** Absent when the type has `_meta` and nothing tells what it is. */
  carrier?: Carrier;
  /** What the document itself writes in it. */
  fields: [string, Schema][];
  /** Whether it restates or extends a type of MCP, so that its other fields are added to that. */
  amends: boolean;
}

/** The fields that the document writes in a type, and not those that it inherits from MCP. */
export function writtenFields(
  schema: Schema | false | undefined,
  definitions: Definitions,
  seen = new Set<string>(),
): [string, Schema][] {
  if (!schema) return [];
  const name = schema.$ref && refName(schema.$ref);
  if (name)
    return name.startsWith("MCP.") || seen.has(name)
      ? []
      : writtenFields(definitions.get(name), definitions, seen.add(name));
  const parts = (schema.allOf ?? []).flatMap((part) => writtenFields(part, definitions, seen));
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]): [string, Schema][] =>
    field ? [[key, field]] : [],
  );
  return [...new Map([...parts, ...fields])];
}

/** The method of a declaration of a whole message: `{ method: "…"; params: … }`. */
export function declaredMethod({ name, schema }: NamedType, definitions: Definitions): string | undefined {
  const fields = new Map(writtenFields(schema, definitions));
  const method = fields.get("method")?.const;
  if (typeof method !== "string" || schema.$ref) return undefined;
  const isMessage = method.includes("/") || fields.has("params") || /(?:Request|Notification)$/.test(name);
  // An HTTP verb is no method of MCP.
  return isMessage && /[a-z]/.test(method) ? method : undefined;
}

/** The name that the result of a declared request goes by: `GetTaskResult` for `GetTaskRequest`. */
export const resultNameOf = (request: string, definitions: Definitions): string | undefined =>
  ["Result", "Response"]
    .map((suffix) => request.replace(/(?:Request)?(?:Params)?$/, suffix))
    .find((name) => definitions.has(name));

/** The messages whose field `capabilities` is a carrier of its own. */
const handshake: Record<string, Carrier> = {
  "params:initialize": "client-capabilities",
  "result:initialize": "server-capabilities",
  "result:server/discover": "server-capabilities",
};

/** Types that every message is built on. To extend one adds nothing to it. */
const isBase = (carrier: Carrier) => carrier.startsWith("any-") || carrier.startsWith("type:");

function amendedCarrier(type: NamedType, keys: readonly string[], types: DeclaredTypes): Carrier | undefined {
  const { name, schema } = type;
  const restated = carrierOfCoreType(name);
  const isKnown = (carrier: Carrier) => keys.some((key) => coreFieldsAt(carrier).includes(key));
  if (restated && (types.isFree(name) || (isKnown(restated) && !restated.startsWith("type:"))))
    return restated;
  if (name.endsWith("HostContext")) return "host-context";
  const owner = name.endsWith("Capabilities") ? capabilitiesNamed(name) : undefined;
  if (owner && (isKnown(owner) || keys.includes("experimental"))) return owner;
  if (!types.isFree(name)) return undefined;
  return (schema.allOf ?? [])
    .flatMap(({ $ref }) => ($ref ? (carrierOfCoreType(refName($ref).replace(/^MCP\./, "")) ?? []) : []))
    .find((carrier) => !isBase(carrier));
}

/** The item of MCP that a type is named after, as `EventResource` is. */
function carrierBySuffix(name: string): Carrier | undefined {
  const suffix = /(?:Tool|Prompt|Resource(?:Template|Contents)?)$/.exec(name)?.[0];
  return suffix ? carrierOfCoreType(suffix) : undefined;
}

export function declaredCarriers(declared: readonly NamedType[], types: DeclaredTypes): DeclaredCarrier[] {
  const { definitions } = types;
  const halves = new Map<string | undefined, Carrier>();
  const messages = new Map<NamedType, DeclaredCarrier>();
  for (const type of declared) {
    const method = declaredMethod(type, definitions);
    if (!method) continue;
    const params = new Map(writtenFields(type.schema, definitions)).get("params");
    const carrier: Carrier = `params:${method}`;
    messages.set(type, { type, carrier, fields: writtenFields(params, definitions), amends: true });
    halves.set(params?.$ref && refName(params.$ref), carrier);
    halves.set(resultNameOf(type.name, definitions), `result:${method}`);
  }
  const carriers = declared.flatMap((type): DeclaredCarrier[] => {
    const message = messages.get(type);
    if (message) return [message];
    const meta = carrierOfMetaObject(type.name);
    if (meta) return [{ type, carrier: meta, fields: [["_meta", type.schema]], amends: false }];
    const fields = writtenFields(type.schema, definitions);
    const keys = fields.map(([key]) => key);
    const amended = halves.get(type.name) ?? amendedCarrier(type, keys, types);
    if (amended) return [{ type, carrier: amended, fields, amends: true }];
    if (
      !own(type.schema.properties, "_meta") &&
      !type.schema.allOf?.some((part) => own(part.properties, "_meta"))
    )
      return [];
    return [{ type, carrier: carrierBySuffix(type.name) ?? carrierByShape(keys), fields, amends: false }];
  });
  return carriers.flatMap((each) => {
    const carrier = own(handshake, each.carrier ?? "");
    if (!carrier) return [each];
    const inner = writtenFields(new Map(each.fields).get("capabilities"), definitions);
    return [
      { ...each, fields: each.fields.filter(([key]) => key !== "capabilities") },
      { ...each, carrier, fields: inner },
    ];
  });
}
