import type { Operation, Party } from "../../model/facts.js";

export type Direction = readonly [sender: Party, receiver: Party];

const toServer: Direction = ["host", "server"];
const fromServer: Direction = ["server", "host"];
const toApp: Direction = ["host", "app"];
const fromApp: Direction = ["app", "host"];

const methodsBy = (direction: Direction, methods: string) =>
  methods.split(/\s+/).map((method) => [method, direction] as const);

/** The methods of MCP and MCP Apps, which a spec may extend but does not define. */
export const coreMethods: ReadonlyMap<string, Direction> = new Map([
  ...methodsBy(
    toServer,
    `initialize ping server/discover tools/list tools/call prompts/list prompts/get resources/list
    resources/templates/list completion/complete logging/setLevel subscriptions/listen tasks/get tasks/list
    tasks/result tasks/cancel notifications/initialized notifications/cancelled notifications/roots/list_changed`,
  ),
  ...methodsBy(
    fromServer,
    `elicitation/create sampling/createMessage roots/list notifications/message notifications/progress
    notifications/elicitation/complete notifications/prompts/list_changed notifications/resources/list_changed
    notifications/resources/updated notifications/subscriptions/acknowledged notifications/tasks/status
    notifications/tools/list_changed`,
  ),
  ...methodsBy(
    fromApp,
    `resources/read resources/subscribe resources/unsubscribe ui/initialize ui/message ui/open-link
    ui/download-file ui/request-display-mode ui/update-model-context ui/notifications/initialized
    ui/notifications/size-changed ui/notifications/request-teardown ui/notifications/sandbox-proxy-ready`,
  ),
  ...methodsBy(
    toApp,
    `ui/resource-teardown ui/notifications/host-context-changed ui/notifications/tool-input
    ui/notifications/tool-input-partial ui/notifications/tool-result ui/notifications/tool-cancelled
    ui/notifications/sandbox-resource-ready`,
  ),
]);

/** The direction of each method that has one, MCP's own included. */
export function directionsOf(operations: readonly Operation[]): ReadonlyMap<string, Direction> {
  const known = operations.flatMap(({ kind, method, sender, receiver }) =>
    kind !== "tool" && sender && receiver ? [[method, [sender, receiver]] as const] : [],
  );
  return new Map([...coreMethods, ...known]);
}

export const blockTypes: readonly string[] = ["text", "image", "audio", "resource_link", "resource"];

export const namespaceOf = (name: string): string => /^(?:x-)?([^/-]*)/.exec(name)?.[1] ?? "";

const notVendors = new Set([
  ...[...coreMethods.keys()].map(namespaceOf),
  ..."io.modelcontextprotocol application audio font image multipart text video".split(" "),
]);

/** `vendor/name`, where the vendor is not MCP itself and the whole is no MIME type. */
export const isVendorName = (text: string): boolean =>
  /^[a-z][\w.-]*(?:\/[\w.-]*\w)+$/i.test(text) && !notVendors.has(text.slice(0, text.indexOf("/")));

/** A method without the step that marks it as a notification. */
export const withoutMarker = (method: string): string => method.replace(/(?<=^|\/)notifications\//, "");

/** A vendor's name, perhaps under `notifications/`. */
export const isVendorMethod = (text: string): boolean =>
  !coreMethods.has(text) && isVendorName(text.replace(/^notifications\//, ""));

/** The method that a heading is named after, as in "acme/ping (App → Host)". "Import/Export" is none. */
export function methodOfTitle(title: string): string | undefined {
  const name =
    /^(?:(?:method|request|notification):? )?(\S+)(?: (?:method|request|notification))?(?: \(.*\))?$/i.exec(
      title,
    )?.[1];
  return name && /^[a-z]/.test(name) && isVendorMethod(name) ? name : undefined;
}

/** A vendor's keyword in a JSON Schema: `x-vendor-name`. */
export const isVendorKeyword = (text: string): boolean => /^x-[a-z\d]+(?:-\w+)+$/i.test(text);

/** A field of a capability that holds a tool's name, such as `searchTool`. */
export const namesTool = (field: string): boolean => /(?:^t|[a-z]T)ool$/.test(field);

const isReverseDomain = (text: string): boolean => /^[a-z]{2,}(?:\.[a-z][\w-]*)+$/.test(text);

/** The kind of place that holds a vendor key. */
export type Container = "meta" | "capability" | "context" | "keyword" | "manifest";

/** The container that `key` is in when it stands under the property `holder`, if it is a vendor's key at all. */
export function containerOf(holder: string | number | undefined, key: string): Container | undefined {
  if (isVendorKeyword(key)) return holder === "_meta" ? "meta" : "keyword";
  if (holder === "extensions" && isReverseDomain(key)) return "manifest";
  if (!isVendorName(key)) return undefined;
  if (holder === "_meta") return "meta";
  if (holder === "hostContext") return "context";
  return holder === "experimental" || holder === "extensions" ? "capability" : undefined;
}
