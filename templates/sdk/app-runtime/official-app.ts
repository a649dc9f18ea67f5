import * as methods from "../app-standard/methods.js";
import { anyResult } from "../runtime/any-result.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import type { Channel } from "./connection.js";
import { Inbox } from "./inbox.js";
import { type Message, refuseMethod } from "./json-rpc.js";

/** The `App` of `@modelcontextprotocol/ext-apps`, 2.x or 1.7.5. */
export interface AppLike {
  request(...args: never[]): Promise<unknown>;
  notification(...args: never[]): Promise<void>;
  getHostCapabilities(): object | undefined;
  getHostContext(): object | undefined;
}

/** The members of `App` that both versions have, as they are used here. */
interface AppProtocol extends AppLike {
  transport?: { onmessage?: (message: Message, extra?: unknown) => void };
  request(message: Message, ...rest: unknown[]): Promise<unknown>;
  notification(message: Message, ...rest: unknown[]): Promise<void>;
  getHostVersion(): object | undefined;
  close(): Promise<void>;
  fallbackRequestHandler?: (message: Message, extra: unknown) => Promise<unknown>;
}

/**
 * Under zod 4.7, `App` refuses a context unless each style variable that it knows is `in` the host's
 * list. This list has every key, so it serves whichever variables a version of `App` knows.
 */
function withEveryStyleKey(context: unknown): unknown {
  const styles = valueAt(context, ["styles"]);
  if (!isRecord(context) || !isRecord(styles) || !isRecord(styles.variables)) return context;
  return { ...context, styles: { ...styles, variables: new Proxy(styles.variables, { has: () => true }) } };
}

/** The message as `App` can parse it under any zod. */
function forAnyZod(message: Message): Message {
  const { method, params, result } = message;
  if (method === methods.hostContextChanged) return { ...message, params: withEveryStyleKey(params) };
  if (!isRecord(result) || !result.hostCapabilities) return message;
  return { ...message, result: { ...result, hostContext: withEveryStyleKey(result.hostContext) } };
}

/**
 * `App` allows one handler for a method, and has no event for the end of its handshake. So this
 * listens on the transport, and watches what the app sends, which leaves every handler to its author.
 */
function tapInbox(app: AppProtocol): Inbox {
  const inbox = new Inbox();
  let tapped: AppProtocol["transport"];

  function tap() {
    const { transport } = app;
    if (!transport || transport === tapped) return;
    tapped = transport;
    inbox.latest.clear();
    const { onmessage } = transport;
    transport.onmessage = (message, extra) => {
      onmessage?.(forAnyZod(message), extra);
      const { id, method, params } = message;
      // `App` handles a notification in a microtask, and goes first.
      if (method && id === undefined)
        queueMicrotask(() => inbox.deliver(method, isRecord(params) ? params : {}));
    };
  }

  const start = () => inbox.start(app.getHostContext());
  const request = app.request.bind(app);
  const notification = app.notification.bind(app);
  app.request = (...args) => {
    tap();
    return request(...args);
  };
  app.notification = (message, ...rest) => {
    const sent = notification(message, ...rest);
    // One microtask later, `App` counts itself as connected. It reports a failure by itself.
    if (message.method === methods.initialized)
      sent.then(
        () => queueMicrotask(start),
        () => {},
      );
    return sent;
  };
  tap();
  if (app.getHostCapabilities()) start();
  return inbox;
}

function openChannel(app: AppProtocol): Channel {
  const inbox = tapInbox(app);
  let fallback: AppProtocol["fallbackRequestHandler"];
  return {
    inbox,
    hostCapabilities: () => app.getHostCapabilities(),
    hostInfo: () => app.getHostVersion(),
    isOpen: () => app.transport !== undefined,
    request: (method, params, options) => app.request({ method, params }, anyResult, options),
    notify: (method, params) => app.notification({ method, params }),
    routeRequests() {
      const own = app.fallbackRequestHandler;
      if (own && own === fallback) return;
      app.fallbackRequestHandler = fallback = (message, extra) =>
        inbox.respond(message.method, message.params) ?? (own ?? refuseMethod)(message, extra);
    },
    close: () => app.close(),
  };
}

const channels = new WeakMap<AppLike, Channel>();

/** One for each app, however often it is extended. */
export function channelOfApp(app: AppLike): Channel {
  const channel = channels.get(app) ?? openChannel(app as AppProtocol);
  channels.set(app, channel);
  return channel;
}
