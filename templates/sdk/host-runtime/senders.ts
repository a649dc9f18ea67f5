import {
  assertValid,
  existsIn,
  isRecord,
  keyOf,
  listAt,
  type Operation,
  rawSlot,
  type Slot,
  valueAt,
  withSlot,
} from "../runtime/internal.js";
import { missingCapability } from "../runtime/capabilities.js";
import { HostError } from "./host-error.js";
import type { Awaitable, Counterpart, HostSpec, UnknownSpecTypes } from "./host-spec.js";

export type Params = Record<string, unknown>;

/** The other end of a connection. */
export interface Peer {
  /** What it advertised. */
  readonly capabilities: object | undefined;
  readonly protocolVersion?: string | undefined;
  request(method: string, params: Params): Promise<unknown>;
  notify(method: string, params: Params): Promise<void>;
}

/** Throws when that party is not connected. */
export type Peers = (party: Counterpart) => Awaitable<Peer>;

export function textOf(result: unknown): string {
  const texts = listAt(result, ["content"]).map((block) => valueAt(block, ["text"]));
  return texts.filter((text) => typeof text === "string").join(" ");
}

async function callRole(
  peer: Peer,
  { capability, toolField = "" }: Operation,
  args: Params,
): Promise<unknown> {
  const name = capability && valueAt(rawSlot(capability, peer.capabilities), [toolField]);
  if (typeof name !== "string") throw new HostError("unsupported", `The server names no ${toolField}.`);
  const result = await peer.request("tools/call", { name, arguments: args });
  if (valueAt(result, ["isError"]) === true)
    throw new HostError("tool-failed", `${name} failed: ${textOf(result)}`);
  return valueAt(result, ["structuredContent"]);
}

/** Sends an operation if its receiver offers it, checking both the params and the result. */
export async function send<P, R>(
  peers: Peers,
  operation: Operation<P, R>,
  params: P,
  to: Counterpart = operation.receiver === "server" || operation.kind === "tool" ? "server" : "app",
): Promise<R> {
  const { kind, method, capability, toolField } = operation;
  const what = toolField ?? method;
  const checked: unknown = assertValid(operation.params, params, `params of ${what}`, "invalid-params");
  if (!isRecord(checked)) throw new HostError("invalid-params", `The params of ${what} must be an object.`);
  const peer = await peers(to);
  if (capability?.carrier === `${to}-capabilities` && rawSlot(capability, peer.capabilities) === undefined) {
    throw new HostError("unsupported", `The ${to} did not advertise ${keyOf(capability)}.`);
  }
  const missing = to === "server" && operation.setting && missingCapability(operation, to, peer.capabilities);
  if (missing) throw new HostError("unsupported", missing.message);
  if (!existsIn(operation, peer.protocolVersion)) {
    throw new HostError("unsupported", `${method} is not part of protocol version ${peer.protocolVersion}.`);
  }
  if (kind === "notification") return (await peer.notify(method, checked)) as R;
  const result = await (kind === "tool" ? callRole(peer, operation, checked) : peer.request(method, checked));
  return operation.result
    ? assertValid(operation.result, result, `result of ${what}`, "invalid-result")
    : (result as R);
}

/** Holds an App's host context. */
export interface ContextHolder {
  readonly context: Readonly<Params>;
  /** Replaces these top-level keys, and tells the App even if they already had these values. */
  updateContext(change: Params): Promise<void>;
}

async function setContextSlot<T>(holder: ContextHolder, slot: Slot<T>, value: T): Promise<void> {
  const [key = ""] = slot.path;
  await holder.updateContext(withSlot(slot, { [key]: valueAt(holder.context, [key]) }, value));
}

/** One method for each operation that a host sends under these specs. */
export function sendersOf(specs: readonly HostSpec[], peers: Peers): UnknownSpecTypes["senders"] {
  const senders = specs
    .flatMap(({ sends }) => Object.entries(sends))
    .map(([name, operation]) => [
      name,
      (params: unknown, to?: Counterpart) => send(peers, operation, params, to),
    ]);
  return Object.fromEntries(senders);
}

/** One method for each key of the host context under these specs. */
export function settersOf(specs: readonly HostSpec[], holder: ContextHolder): UnknownSpecTypes["setters"] {
  const setters = specs
    .flatMap(({ sets }) => Object.entries(sets))
    .map(([name, slot]) => [name, (value: unknown) => setContextSlot(holder, slot, value)]);
  return Object.fromEntries(setters);
}
