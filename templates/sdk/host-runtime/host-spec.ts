import {
  keyOf,
  type Operation,
  type ResultType,
  rawSlot,
  type Slot,
  withoutSlot,
  withSlot,
} from "../runtime/internal.js";
import { wireCopy } from "./wire-pair.js";

export type Awaitable<T> = T | Promise<T>;

/** Who a host talks to. */
export type Counterpart = "app" | "server";

export interface CallContext {
  readonly from: Counterpart;
  /** Aborted when the sender cancels or goes away. */
  readonly signal: AbortSignal;
}

interface PerPlatform {
  /** Absent when the support table doesn't restrict it. */
  readonly platforms?: readonly string[];
}

export interface ReceivedOperation extends PerPlatform {
  readonly operation: Operation;
  /** Only for a method of MCP itself, which needs the spec's capability just to use these slots. */
  readonly extendedBy?: readonly Slot[];
}

export interface Advertisement extends PerPlatform {
  readonly slot: Slot;
  readonly value: unknown;
}

/** What a spec's handlers, senders and setters are to the compiler. */
export interface SpecTypes {
  readonly handlers: object;
  readonly senders: object;
  readonly setters: object;
}

/** Those of a spec that is known only at run time. */
export interface UnknownSpecTypes extends SpecTypes {
  readonly handlers: Record<string, (params: never, context: CallContext) => unknown>;
  readonly senders: Record<string, (params: unknown, to?: Counterpart) => Promise<unknown>>;
  readonly setters: Record<string, (value: unknown) => Promise<void>>;
}

/** A host's part in one spec. It holds only descriptors, so it works with any copy of the runtime. */
export interface HostSpec<Types extends SpecTypes = SpecTypes> {
  readonly name: string;
  /** Never set. */
  readonly types?: Types;
  readonly slots: Readonly<Record<string, Slot>>;
  readonly operations: Readonly<Record<string, Operation>>;
  /** What a server may answer in place of a usual result. */
  readonly resultTypes: readonly ResultType[];
  /** The operations that a host sends. */
  readonly sends: Readonly<Record<string, Operation>>;
  /** The keys of the host context. */
  readonly sets: Readonly<Record<string, Slot>>;
  readonly platforms: readonly string[];
  /** By the name of its handler. */
  readonly receives: Readonly<Record<string, ReceivedOperation>>;
  readonly advertises: readonly Advertisement[];
}

/** Without a platform, a host has everything. */
export const isOnPlatform = ({ platforms }: PerPlatform, platform: string | undefined): boolean =>
  platform === undefined || platforms === undefined || platforms.includes(platform);

export const capabilityCarriers = { app: "host-capabilities", server: "client-capabilities" } as const;

export interface Advertising {
  platform?: string;
  /** Capabilities to leave out: a spec's key, or a top-level name such as `openLinks`. */
  disable?: readonly string[];
}

/** `base`, with what the spec has the host advertise to `audience`. A value in `base` wins. */
export function advertise<Capabilities extends object>(
  spec: Pick<HostSpec, "advertises">,
  audience: Counterpart,
  base: Capabilities,
  { platform, disable = [] }: Advertising,
): Capabilities {
  let capabilities = base;
  for (const advertisement of spec.advertises) {
    const { slot, value } = advertisement;
    if (slot.carrier !== capabilityCarriers[audience]) continue;
    const offered = isOnPlatform(advertisement, platform) && !disable.includes(keyOf(slot));
    capabilities = offered
      ? withSlot(slot, capabilities, rawSlot(slot, base) ?? value)
      : withoutSlot(slot, capabilities);
  }
  const kept = Object.entries(capabilities).filter(([name]) => !disable.includes(name));
  return wireCopy(Object.fromEntries(kept)) as Capabilities;
}

/** The host capability that MCP Apps puts before each of its methods. */
export const coreCapabilityOf: ReadonlyMap<string, string> = new Map([
  ["tools/call", "serverTools"],
  ["tools/list", "serverTools"],
  ["resources/read", "serverResources"],
  ["resources/list", "serverResources"],
  ["resources/templates/list", "serverResources"],
  ["ui/open-link", "openLinks"],
  ["ui/download-file", "downloadFile"],
  ["ui/message", "message"],
  ["ui/update-model-context", "updateModelContext"],
  ["sampling/createMessage", "sampling"],
]);
