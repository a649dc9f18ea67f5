import { createHost, fakeClock } from "@extgen/host";
import { App } from "@modelcontextprotocol/ext-apps";
import { onTestFinished } from "vitest";
import { tallyServer } from "./server.js";

/** A host on a fake clock that closes with the test. */
export function startHost(profile, server, options = {}) {
  const host = createHost({ profile, server, clock: fakeClock(), ...options });
  onTestFinished(() => host.close());
  return host;
}

export const newApp = (capabilities = {}, Class = App) =>
  new Class({ name: "test-app", version: "1.0.0" }, capabilities, { autoResize: false });

/** Connects an official App, and lists what it is delivered. */
export async function connectApp(view, app = newApp()) {
  const events = [];
  app.ontoolinput = (params) => events.push(["input", params.arguments]);
  app.ontoolresult = (result) => events.push(["result", result]);
  app.ontoolcancelled = () => events.push(["cancelled"]);
  await app.connect(view.transport);
  await view.ready();
  return { app, events, call: (name, args = {}) => app.callServerTool({ name, arguments: args }) };
}

/** The tally App, open on an OpenWork surface or on `standard`. */
export async function openTally(
  surface = "chat",
  { server = {}, host: options = {}, args = {}, app = newApp() } = {},
) {
  const tally = tallyServer(server);
  const host = startHost(surface === "standard" ? surface : `openwork-${surface}`, tally.server, options);
  const view = await host.launch("show", args);
  return { ...tally, host, view, ...(await connectApp(view, app)) };
}

export const failure = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(value)}`)),
    (error) => error,
  );

export const anything = { "~standard": { version: 1, vendor: "test", validate: (value) => ({ value }) } };
export const codesOf = (host) => host.refusals.map(({ code }) => code);
export const rulesOf = (host) => host.violations.map(({ rule }) => rule);

/** A promise and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
