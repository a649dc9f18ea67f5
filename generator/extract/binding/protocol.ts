/** What MCP and MCP Apps define themselves, which an extension builds on. */
import { oncePerText } from "../../collections.js";
import type { Carrier, Operation, Party } from "../../model/facts.js";
import { own, refName, refTo, type Schema } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { coreDefinitions } from "../../spec/core-schema.js";

export type Direction = readonly [sender: Party, receiver: Party];
export type Half = "params" | "result";

export const toServer: Direction = ["host", "server"];
export const fromServer: Direction = ["server", "host"];
export const toApp: Direction = ["host", "app"];
export const fromApp: Direction = ["app", "host"];

export const reversed = ([sender, receiver]: Direction): Direction => [receiver, sender];

const words = (text: string) => text.split(/\s+/);
const methodsBy = (direction: Direction, methods: string) =>
  words(methods).map((method) => [method, direction] as const);

const resourceMethods = "resources/read resources/subscribe resources/unsubscribe";

const mcpMethods: ReadonlyMap<string, Direction> = new Map([
  ...methodsBy(
    toServer,
    `initialize ping server/discover tools/list tools/call prompts/list prompts/get resources/list
    resources/templates/list ${resourceMethods} completion/complete logging/setLevel subscriptions/listen
    notifications/initialized notifications/cancelled notifications/roots/list_changed`,
  ),
  ...methodsBy(
    fromServer,
    `elicitation/create sampling/createMessage roots/list notifications/message notifications/progress
    notifications/elicitation/complete notifications/prompts/list_changed notifications/resources/list_changed
    notifications/resources/updated notifications/subscriptions/acknowledged notifications/tools/list_changed`,
  ),
  ...methodsBy(
    fromApp,
    `ui/initialize ui/message ui/open-link ui/download-file ui/request-display-mode ui/update-model-context
    ui/notifications/initialized ui/notifications/size-changed ui/notifications/request-teardown
    ui/notifications/sandbox-proxy-ready`,
  ),
  ...methodsBy(
    toApp,
    `ui/resource-teardown ui/notifications/host-context-changed ui/notifications/tool-input
    ui/notifications/tool-input-partial ui/notifications/tool-result ui/notifications/tool-cancelled
    ui/notifications/sandbox-resource-ready`,
  ),
]);

const appMethods = new Map([...mcpMethods, ...methodsBy(fromApp, resourceMethods)]);

export const appsIdentifier = "io.modelcontextprotocol/ui";

/** A method of MCP or MCP Apps. */
export const isCoreMethod = (method: string): boolean => mcpMethods.has(method);

/** In a spec about Apps, it is the App that reads resources. */
export const coreDirections = (hasApps: boolean): ReadonlyMap<string, Direction> =>
  hasApps ? appMethods : mcpMethods;

/** MCP 2025-11-25 had these, and an extension has them since. Other specs name them as they name MCP's. */
export const formerMethods: ReadonlyMap<string, Direction> = new Map([
  ...methodsBy(toServer, "tasks/get tasks/list tasks/result tasks/cancel"),
  ...methodsBy(fromServer, "notifications/tasks/status"),
]);

/** The direction of each method that has one, MCP's own included. */
export function directionsOf(
  operations: readonly Operation[],
  hasApps: boolean,
): ReadonlyMap<string, Direction> {
  const known = operations.flatMap(({ kind, method, sender, receiver }) =>
    kind !== "tool" && sender && receiver ? [[method, [sender, receiver]] as const] : [],
  );
  return new Map([...coreDirections(hasApps), ...known]);
}

export const blockTypes: readonly string[] = ["text", "image", "audio", "resource_link", "resource"];

/** The fields of a core type, or of what it has at `path`. */
function fieldsOf(schema: Schema, [step, ...rest]: readonly string[] = []): string[] {
  const shapes = shapesOf([schema], coreDefinitions());
  if (step === undefined) return shapes.flatMap(declaredKeys);
  return shapes.flat().flatMap(({ properties }) => {
    const inner = own(properties, step);
    return inner ? fieldsOf(inner, rest) : [];
  });
}

const metaObjects: Partial<Record<string, Carrier>> = {
  MetaObject: "any-message",
  RequestMetaObject: "any-request",
  ResultMetaObject: "any-result",
  NotificationMetaObject: "any-notification",
};

/** The carrier whose `_meta` a type of this name is. */
export const carrierOfMetaObject = (name: string): Carrier | undefined => own(metaObjects, name);

/** A key that MCP or MCP Apps defines, and that other specs show in passing. */
export const isCoreKey = oncePerText(
  (key) =>
    ["ui", "ui/resourceUri", "x-mcp-header", "io.modelcontextprotocol/related-task"].includes(key) ||
    Object.keys(metaObjects).some((name) => fieldsOf(refTo(`MCP.${name}`)).includes(key)),
);

const itemTypes: [Carrier, string][] = [
  ["tool", "Tool"],
  ["resource", "Resource"],
  ["resource-contents", "ResourceContents TextResourceContents BlobResourceContents"],
  ["content-block", "ContentBlock TextContent ImageContent AudioContent ResourceLink EmbeddedResource"],
  ["client-capabilities", "ClientCapabilities"],
  ["server-capabilities", "ServerCapabilities"],
  ["any-request", "RequestParams"],
  ["any-result", "Result"],
  ["any-notification", "NotificationParams"],
];

let carriers: Map<string, Carrier> | undefined;

/** By the names of MCP's types. Those of a method's two halves are found from its request. */
function coreCarriers(): ReadonlyMap<string, Carrier> {
  if (carriers) return carriers;
  const halves = [...coreDefinitions()].flatMap(([name, { properties }]): [string, Carrier][] => {
    const [method, params] = [own(properties, "method") || {}, own(properties, "params") || {}];
    if (typeof method.const !== "string" || !isCoreMethod(method.const)) return [];
    const stem = name.slice("MCP.".length);
    const found: [string, Carrier][] = [[stem.replace(/Request$/, "Result"), `result:${method.const}`]];
    const paramsName = refName(params.$ref ?? "").slice("MCP.".length);
    if (paramsName.startsWith(stem)) found.push([paramsName, `params:${method.const}`]);
    return found.filter(([each]) => each !== stem);
  });
  const items = itemTypes.flatMap(([carrier, names]) => words(names).map((name) => [name, carrier] as const));
  return (carriers = new Map([...halves, ...items]));
}

const isMessage = /(?:Request|Result|Notification|Params|Error|Response)$|Task/;

/** The carrier that one of MCP's types stands for. */
export const carrierOfCoreType = (name: string): Carrier | undefined =>
  coreCarriers().get(name) ??
  (coreDefinitions().has(`MCP.${name}`) && !isMessage.test(name) ? `type:${name}` : undefined);

const coreTypesOf = oncePerText((carrier): Schema[] => {
  if (formerMethods.has(carrier.replace(/^\w+:/, ""))) return [];
  if (carrier.startsWith("type:")) return [refTo(`MCP.${carrier.slice("type:".length)}`)];
  const requests = [...coreDefinitions().values()].flatMap(({ properties }) => {
    const method = own(properties, "method") || {};
    return typeof method.const === "string" && carrier === `params:${method.const}`
      ? own(properties, "params") || []
      : [];
  });
  const named = [...coreCarriers()].flatMap(([name, each]) =>
    each === carrier ? [refTo(`MCP.${name}`)] : [],
  );
  return [...requests, ...named];
});

/** The fields that MCP gives a carrier at `path`. None when it has no type for the carrier. */
export const coreFieldsAt = (carrier: Carrier, path: readonly string[] = []): string[] =>
  coreTypesOf(carrier).flatMap((schema) => fieldsOf(schema, path));

/** The fields that MCP requires of a carrier, whichever form it takes. */
export function coreRequired(carrier: Carrier): string[] {
  const shapes = coreTypesOf(carrier).flatMap((schema) => shapesOf([schema], coreDefinitions()));
  const lists = shapes.map((shape) => shape.flatMap(({ required = [] }) => required));
  return (lists[0] ?? []).filter((key) => lists.every((list) => list.includes(key)));
}

/** The errors of JSON-RPC and MCP. */
export const coreErrors: ReadonlyMap<number, string> = new Map([
  [-32700, "Parse"],
  [-32600, "InvalidRequest"],
  [-32601, "MethodNotFound"],
  [-32602, "InvalidParams"],
  [-32603, "Internal"],
  [-32020, "HeaderMismatch"],
  [-32021, "MissingRequiredClientCapability"],
  [-32022, "UnsupportedProtocolVersion"],
]);
