import { refTo } from "../../generator/schema/schema.js";

const fact = { section: "", origin: "declared", extension: "timers" };
const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const seconds = object({ seconds: { type: "integer", minimum: 0 } });

export const modelOf = (name, facts = {}) => ({
  format: "extgen-model",
  formatVersion: 1,
  name,
  title: name,
  upstream: { types: [], slots: [], operations: [] },
  ...Object.fromEntries(
    "sections types slots operations tables statements examples extensions gaps rules limits constants"
      .split(" ")
      .map((list) => [list, []]),
  ),
  ...facts,
});

function slot(name, carrier, place, type, parties = {}) {
  const key = `acme/${name}`;
  return { ...fact, id: name, name, key, carrier, path: [...place, key], schema: refTo(type), ...parties };
}

function operation(name, kind, more = {}) {
  const method = kind === "tool" ? "tools/call" : `acme/${name}`;
  const result = kind === "notification" ? {} : { result: refTo("Promise") };
  return { ...fact, id: name, name, kind, method, params: refTo("Record"), ...result, ...more };
}

const fromApp = { sender: "app", receiver: "host" };
const fromHost = { sender: "host", receiver: "app" };

/** Every kind of operation and slot, under names that clash with the language's and the client's own. */
export const acme = modelOf("acme", {
  types: Object.entries({
    Record: seconds,
    Promise: object({ id: { type: "string" } }),
    Client: object({ searchTool: { type: "string" } }, []),
    Live: seconds,
  }).map(([name, schema]) => ({ ...fact, name, schema })),
  extensions: [{ name: "timers", title: "Timers", section: "", capability: "timersCapability" }],
  gaps: [{ name: "alarms", extension: "timers", platforms: [], doc: "No alarms." }],
  slots: [
    slot("timersCapability", "host-capabilities", ["experimental"], "Client"),
    slot("lookupCapability", "server-capabilities", ["extensions"], "Client"),
    slot("remaining", "host-context", [], "Live"),
    slot("elapsed", "result:tools/call", ["_meta"], "Live"),
    slot("secret", "params:tools/call", ["_meta"], "Live", { producer: "host", consumer: "server" }),
  ],
  operations: [
    operation("start", "request", { ...fromApp, capability: "timersCapability", doc: "Accepts */* too." }),
    operation("snooze", "notification", { ...fromApp, capability: "timersCapability" }),
    operation("ring", "notification", fromHost),
    operation("confirm", "request", fromHost),
    operation("onRing", "request", fromApp),
    operation("then", "request", fromApp),
    operation("features", "request", { ...fromApp, params: refTo("Client") }),
    operation("sync", "request"),
    operation("lookup", "tool", {
      sender: "app",
      receiver: "server",
      capability: "lookupCapability",
      toolField: "searchTool",
    }),
    operation("search", "tool", { ...fromApp, capability: "timersCapability", toolField: "searchTool" }),
    operation("audit", "request", { sender: "host", receiver: "server" }),
  ],
});
