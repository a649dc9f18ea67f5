import type { Client, ClientContext } from "@modelcontextprotocol/client";
import { anyResult } from "./any-result.js";
import { advertiseFor } from "./client-capabilities.js";
import type { Operation } from "./descriptors.js";
import { reporterOf, serveRequest } from "./mcp-messages.js";
import { parseTolerantly } from "./tolerant.js";

export type Listener<Params> = (params: Params) => unknown;
export type RequestHandler<Params, Result> = (params: Params, ctx: ClientContext) => Result | Promise<Result>;

/** The official client takes one handler for a method, so all the listeners to it share that one. */
const listenersByClient = new WeakMap<Client, Map<string, Set<Listener<unknown>>>>();

function listenersTo(client: Client, { method, params: check }: Operation): Set<Listener<unknown>> {
  const byMethod = listenersByClient.get(client) ?? new Map<string, Set<Listener<unknown>>>();
  const listeners = byMethod.get(method) ?? new Set();
  listenersByClient.set(client, byMethod.set(method, listeners));
  const report = reporterOf(client);
  client.setNotificationHandler(method, { params: anyResult }, (received) => {
    try {
      const params = parseTolerantly(check, received, `params of ${method}`, "invalid-params", report);
      for (const listener of listeners) Promise.resolve(params).then(listener).catch(report);
    } catch (error) {
      report(error);
    }
  });
  return listeners;
}

export const notificationReceiver =
  <Params>(client: Client, operation: Operation<Params>) =>
  (listener: Listener<Params>): (() => void) => {
    // Once connected, it is for the server to go by what was advertised.
    if (!client.transport) advertiseFor(client, operation);
    const listeners = listenersTo(client, operation);
    const entry = (params: unknown) => listener(params as Params);
    listeners.add(entry);
    return () => void listeners.delete(entry);
  };

export const requestReceiver =
  <Params, Result>(client: Client, operation: Operation<Params, Result>) =>
  (handler: RequestHandler<Params, Result>): (() => void) => {
    const { method } = operation;
    client.assertCanSetRequestHandler(method);
    advertiseFor(client, operation);
    client.setRequestHandler(method, { params: anyResult }, (params, ctx) => {
      const received = {
        params,
        request: ctx.mcpReq,
        protocolVersion: client.getNegotiatedProtocolVersion(),
      };
      return serveRequest(operation, received, (valid) => handler(valid, ctx));
    });
    return () => client.removeRequestHandler(method);
  };
