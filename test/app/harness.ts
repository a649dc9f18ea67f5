import * as bundled from "@extgen/sdk/app";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { App as AppV1 } from "ext-apps-v1";
import { AppBridge as AppBridgeV1 } from "ext-apps-v1/app-bridge";
import { onTestFinished } from "vitest";
import { z } from "zod";

/** Each version of the official App, against the other version's bridge. */
export const officialApps = [
  { way: "extendApp on App 2, bridge 1.7.5", App, AppBridge: AppBridgeV1 },
  { way: "extendApp on App 1.7.5, bridge 2", App: AppV1, AppBridge },
];

export const ownConnections = [
  { way: "connectApp, bridge 2", AppBridge },
  { way: "connectApp, bridge 1.7.5", AppBridge: AppBridgeV1 },
];

/** Both ways in, against both bridges. */
export const ways = [...officialApps, ...ownConnections];

export const info = { name: "view", version: "1" };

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

/** An official AppBridge and, if the way has one, an App, not yet connected. `answers` holds the host's handlers, by method. */
export function pair({ App, AppBridge }, { capabilities = desktop, context = {}, answers = {} } = {}) {
  const app = App && new App(info, {}, { autoResize: false, strict: true });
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
  onTestFinished(() => appSide.close());
  return {
    app,
    bridge,
    sent,
    transport: appSide,
    hostSide,
    connect: async () => {
      await bridge.connect(hostSide);
      await app?.connect(appSide);
    },
    /** Sends the app any request. */
    ask: (method, params = {}) => bridge.request({ method, params }, z.looseObject({})),
    /** Sends any notification, valid or not, and waits until it has been handled. */
    notify: async (method, params) => {
      await hostSide.send({ jsonrpc: "2.0", method, params });
      await settle();
    },
  };
}

/** A connected pair and its client, from the package `sdk`. `errors` holds what reached `onError`. */
export async function connected(way, { options, sdk = bundled, ...host } = {}) {
  const both = pair(way, host);
  const errors = [];
  const given = { onError: (error) => errors.push(error), ...options };
  const extended = both.app && sdk.extendApp(both.app, given);
  await both.connect();
  const ext = extended ?? (await sdk.connectApp({ ...info, transport: both.transport, ...given }));
  return { ...both, ext, errors };
}

export function collect(live) {
  const seen = [];
  live.subscribe((value) => seen.push(value));
  return seen;
}
