import { hostContextChanged, resourceTeardown } from "../app-standard/methods.js";

export type Params = Record<string, unknown>;

export interface Responder {
  readonly method: string;
  readonly respond: (params: unknown) => Promise<unknown>;
}

/** What the host sends to an app, and who waits for it. */
export class Inbox {
  /** The last params of each notification. For the host context, the whole of it. */
  readonly latest = new Map<string, Params>();
  readonly listeners = new Set<(method: string, params: Params) => void>();
  readonly responders = new Set<Responder>();
  /** The host context that the app started with. */
  firstContext: Params = {};

  deliver(method: string, params: Params): void {
    const { latest } = this;
    latest.set(method, method === hostContextChanged ? { ...latest.get(method), ...params } : params);
    for (const listener of Array.from(this.listeners)) listener(method, params);
  }

  /** Delivers the context of the handshake, apart from what a change has overtaken. */
  start(context: object = {}): void {
    const changed = this.latest.get(hostContextChanged) ?? {};
    const entries = Object.entries(context).filter(([key]) => !Object.hasOwn(changed, key));
    this.firstContext = Object.fromEntries(entries);
    this.deliver(hostContextChanged, this.firstContext);
  }

  /** The answer of the last responder to a request, if it has any. A teardown waits for them all. */
  respond(method: string | undefined, params: unknown = {}): Promise<unknown> | undefined {
    const responders = [...this.responders].filter((responder) => responder.method === method);
    if (method !== resourceTeardown) return responders.at(-1)?.respond(params);
    return responders[0] && Promise.all(responders.map(({ respond }) => respond(params))).then(() => ({}));
  }
}
