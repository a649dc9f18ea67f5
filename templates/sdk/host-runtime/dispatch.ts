import { describeIssues, existsIn, type Issue, keyOf, rawSlot } from "../runtime/internal.js";
import { HostError, unadvertised, unsupported } from "./host-error.js";
import {
  type CallContext,
  type Counterpart,
  capabilityCarriers,
  type HostSpec,
  isOnPlatform,
  type ReceivedOperation,
} from "./host-spec.js";
import { type Peers, send } from "./senders.js";
import { readParams } from "./tolerant-read.js";

/** One connection, as its sender knows it. */
export interface Gate {
  readonly platform?: string | undefined;
  /** What the host advertised on it. */
  readonly capabilities: object;
  readonly protocolVersion?: string | undefined;
}

export interface Route extends ReceivedOperation {
  /** The name of its handler. */
  readonly name: string;
}

/** The operations that `from` may send, by method. */
export function routesOf(spec: HostSpec, from: Counterpart): ReadonlyMap<string, Route> {
  const routes = Object.entries(spec.receives)
    .filter(([, { operation }]) => (operation.sender ?? from) === from)
    .map(([name, received]) => [received.operation.method, { ...received, name }] as const);
  return new Map(routes);
}

/** Throws unless the host offers the operation on this connection. */
export function assertOffered(route: Route, params: unknown, from: Counterpart, gate: Gate): void {
  const { operation, extendedBy } = route;
  const { method, capability } = operation;
  if (extendedBy?.every((slot) => rawSlot(slot, params) === undefined)) return;
  if (!isOnPlatform(route, gate.platform))
    throw unsupported(`${method} is not supported on ${gate.platform}.`);
  if (
    capability?.carrier === capabilityCarriers[from] &&
    rawSlot(capability, gate.capabilities) === undefined
  ) {
    throw unadvertised(method, `capability ${keyOf(capability)}`);
  }
  if (!existsIn(operation, gate.protocolVersion)) {
    throw unsupported(`${method} is not part of protocol version ${gate.protocolVersion}.`);
  }
}

export type Handler<Context> = (params: unknown, context: Context) => unknown;

/** Only own properties count, since an operation may be named `toString`. */
export function handlerIn<Context>(handlers: object | undefined, name: string): Handler<Context> | undefined {
  const handler: unknown = handlers && Object.hasOwn(handlers, name) && Reflect.get(handlers, name);
  return typeof handler === "function" ? handler.bind(handlers) : undefined;
}

export interface Dispatching<Context> {
  readonly gate: Gate;
  readonly handler: Handler<Context> | undefined;
  /** Where an operation between an app and a server goes on to, when it has no handler. */
  readonly peers: Peers;
  readonly onSkipped?: ((issue: Issue) => void) | undefined;
}

/** Gates one message, checks its params, runs its handler and checks the result. */
export async function dispatch<Context extends CallContext>(
  route: Route,
  rawParams: unknown,
  context: Context,
  { gate, handler, peers, onSkipped }: Dispatching<Context>,
): Promise<unknown> {
  const { operation, name } = route;
  assertOffered(route, rawParams, context.from, gate);
  const params = readParams(operation.params, rawParams ?? {}, operation.method, onSkipped);
  if (!handler) {
    if (operation.receiver === "app" || operation.receiver === "server")
      return send(peers, operation, params);
    if (operation.kind === "notification") return undefined;
    const message = `${operation.method} has no handler in this host. Pass \`handlers.${name}\`.`;
    throw new HostError("unsupported", message);
  }
  const result = (await handler(params, context)) ?? {};
  const issues = operation.result?.(result) ?? [];
  if (issues.length === 0) return result;
  // It names no rule, since the sender broke none.
  throw new HostError("invalid-result", `Invalid result of ${name}: ${describeIssues(issues)}`, {
    issues,
    fix: `Have the handler ${name} return what the spec declares.`,
  });
}
