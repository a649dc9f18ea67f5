import { extendApp } from "@extgen/sdk/app";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { App as AppV1 } from "ext-apps-v1";
import { AppBridge as AppBridgeV1 } from "ext-apps-v1/app-bridge";
import { onTestFinished } from "vitest";

/** Each version of the App, against the other version's bridge. */
export const versions = [
  { version: "2.x", App, AppBridge: AppBridgeV1 },
  { version: "1.7.5", App: AppV1, AppBridge },
];

export const desktop = {
  serverTools: {},
  experimental: {
    "openai/resource": {},
    "openai/modelContext": {},
    "openai/message": {},
    "openai/files": {},
  },
  updateModelContext: { text: {}, image: {}, resourceLink: {}, resource: {}, structuredContent: {} },
  message: { text: {} },
};

export const settle = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** An official App and AppBridge, not yet connected. `answers` holds the host's handlers, by method. */
export function pair({ App, AppBridge }, { capabilities = desktop, context = {}, answers = {} } = {}) {
  const app = new App({ name: "view", version: "1" }, {}, { autoResize: false, strict: true });
  const bridge = new AppBridge(null, { name: "host", version: "1" }, capabilities, { hostContext: context });
  const [appSide, hostSide] = InMemoryTransport.createLinkedPair();
  const sent = [];
  const send = appSide.send.bind(appSide);
  appSide.send = (message, options) => {
    if (message.method && !/^ui\/(initialize|notifications\/initialized)$/.test(message.method)) {
      sent.push(structuredClone({ method: message.method, params: message.params }));
    }
    return send(message, options);
  };
  bridge.fallbackRequestHandler = async ({ method, params }) => {
    if (!answers[method]) throw Object.assign(new Error("Method not found"), { code: -32601 });
    return answers[method](params);
  };
  onTestFinished(() => app.close());
  return {
    app,
    bridge,
    sent,
    connect: async () => {
      await bridge.connect(hostSide);
      await app.connect(appSide);
    },
    /** Sends any notification, valid or not, and waits until it has been handled. */
    notify: async (method, params) => {
      await hostSide.send({ jsonrpc: "2.0", method, params });
      await settle();
    },
  };
}

/** A connected pair whose app is extended. `errors` holds what reached `onError`. */
export async function connected(version, { options, ...host } = {}) {
  const both = pair(version, host);
  const errors = [];
  const ext = extendApp(both.app, { onError: (error) => errors.push(error), ...options });
  await both.connect();
  return { ...both, ext, errors };
}

export function collect(live) {
  const seen = [];
  live.subscribe((value) => seen.push(value));
  return seen;
}
