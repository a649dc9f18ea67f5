import { isRecord, valueAt } from "./slot-access.js";

/** The `App` of `@modelcontextprotocol/ext-apps`, 2.x or 1.7.5. */
export interface AppLike {
  request(...args: never[]): Promise<unknown>;
  notification(...args: never[]): Promise<void>;
  getHostCapabilities(): object | undefined;
  getHostContext(): object | undefined;
}

export type Params = Record<string, unknown>;

export interface Message {
  id?: unknown;
  method?: string;
  params?: unknown;
  result?: unknown;
}

/** The members of `App` that both versions have, as they are used here. */
export interface AppProtocol extends AppLike {
  transport?: { onmessage?: (message: Message, extra?: unknown) => void };
  request(message: Message, ...rest: unknown[]): Promise<unknown>;
  notification(message: Message, ...rest: unknown[]): Promise<void>;
  fallbackRequestHandler?: (message: Message, extra: unknown) => Promise<unknown>;
}

/** The notifications that an app has been sent. */
export interface Inbox {
  /** The last params of each method. For the host context, the whole of it. */
  readonly latest: ReadonlyMap<string, Params>;
  readonly listeners: Set<(method: string, params: Params) => void>;
}

export const hostContextChanged = "ui/notifications/host-context-changed";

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
  if (method === hostContextChanged) return { ...message, params: withEveryStyleKey(params) };
  if (!isRecord(result) || !result.hostCapabilities) return message;
  return { ...message, result: { ...result, hostContext: withEveryStyleKey(result.hostContext) } };
}

const inboxes = new WeakMap<AppLike, Inbox>();

/**
 * `App` allows one handler for a method, and has no event for the end of its handshake. So this
 * listens on the transport, and watches what the app sends, which leaves every handler to its author.
 */
function openInbox(app: AppProtocol): Inbox {
  const latest = new Map<string, Params>();
  const listeners: Inbox["listeners"] = new Set();
  let tapped: AppProtocol["transport"];

  function deliver(method: string, params: Params) {
    latest.set(method, method === hostContextChanged ? { ...latest.get(method), ...params } : params);
    for (const listener of Array.from(listeners)) listener(method, params);
  }

  function tap() {
    const { transport } = app;
    if (!transport || transport === tapped) return;
    tapped = transport;
    latest.clear();
    const { onmessage } = transport;
    transport.onmessage = (message, extra) => {
      onmessage?.(forAnyZod(message), extra);
      const { id, method, params } = message;
      // `App` handles a notification in a microtask, and goes first.
      if (method && id === undefined) queueMicrotask(() => deliver(method, isRecord(params) ? params : {}));
    };
  }

  function deliverFirstContext() {
    const changed = latest.get(hostContextChanged) ?? {};
    const entries = Object.entries(app.getHostContext() ?? {});
    deliver(hostContextChanged, Object.fromEntries(entries.filter(([key]) => !Object.hasOwn(changed, key))));
  }

  const request = app.request.bind(app);
  const notification = app.notification.bind(app);
  app.request = (...args) => {
    tap();
    return request(...args);
  };
  app.notification = (message, ...rest) => {
    const sent = notification(message, ...rest);
    // One microtask later, `App` counts itself as connected. It reports a failure by itself.
    if (message.method === "ui/notifications/initialized")
      sent.then(
        () => queueMicrotask(deliverFirstContext),
        () => {},
      );
    return sent;
  };
  tap();
  deliverFirstContext();
  return { latest, listeners };
}

/** One for each app, however often it is extended. */
export function inboxOf(app: AppProtocol): Inbox {
  const inbox = inboxes.get(app) ?? openInbox(app);
  inboxes.set(app, inbox);
  return inbox;
}
