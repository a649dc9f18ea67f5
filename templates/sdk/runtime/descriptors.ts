import type { Check } from "./issue.js";

/** `plugin` is the author of a manifest. */
export type Party = "app" | "host" | "server" | "plugin";

export type Support = "supported" | "partial" | "planned" | "unsupported";

/** A vendor key at a place in someone else's message. */
export interface Slot<T = unknown> {
  /** What holds it: `tool`, `content-block`, `host-context`, `params:tools/call` and so on. */
  readonly carrier: string;
  /** From the carrier; the last step is the vendor key. */
  readonly path: readonly string[];
  /** Where older peers put the same value. */
  readonly legacyPath?: readonly string[];
  /** The content block types that may carry it, when not all. */
  readonly blockTypes?: readonly string[];
  /** The name of the extension that it belongs to, or "". */
  readonly extension: string;
  readonly deprecated?: boolean;
  readonly check: Check<T>;
  /** Throws when the value may not be believed from this carrier. */
  readonly guard?: (carrier: object) => void;
}

/** A request, a notification, or a tool that a capability names. */
export interface Operation<Params = unknown, Result = unknown> {
  readonly kind: "request" | "notification" | "tool";
  readonly method: string;
  /** For a tool: the field of `capability` that holds its name. */
  readonly toolField?: string;
  /** Both are absent when either side may send it. */
  readonly sender?: Party;
  readonly receiver?: Party;
  /** The receiver advertises this before it may be sent. */
  readonly capability?: Slot;
  /** A field of `capability` that must be set too. */
  readonly setting?: string;
  /** A server answers only the clients that advertise this. */
  readonly clientCapability?: Slot;
  /** Inclusive bounds on the MCP protocol version. */
  readonly versions?: { readonly from?: string; readonly to?: string };
  /** The name of the extension that it belongs to, or "". */
  readonly extension: string;
  /** For a tool: its arguments. */
  readonly params: Check<Params>;
  /** For a tool: its structured content. A notification has none. */
  readonly result?: Check<Result>;
}

/** A result that a server may give to a request of MCP itself, in place of the usual one. */
export interface ResultType<T = unknown> {
  /** Its `resultType` on the wire. */
  readonly resultType: string;
  readonly methods: readonly string[];
  /** The client advertises this before it may be given one. */
  readonly capability?: Slot;
  readonly check: Check<T>;
}

/** As much of a slot as it takes to read and write it. */
export type SlotPlace<T = unknown> = Pick<Slot<T>, "path" | "legacyPath" | "blockTypes" | "check">;

/** As much of an operation as an app needs. */
export interface AppOperation<Params = unknown, Result = unknown>
  extends Pick<Operation<Params, Result>, "method" | "toolField" | "params" | "result"> {
  /** Among the host's capabilities, the only ones that an app sees. */
  readonly capability?: SlotPlace;
}

/** A statement of a spec that binds someone. */
export interface Rule {
  readonly level: "must" | "must-not" | "should" | "should-not" | "may";
  readonly actor?: Party;
  readonly summary: string;
  readonly link?: string;
}

/** A part of an extension that some platforms lack. */
export interface Gap<Extension extends string = string, Platform extends string = string> {
  readonly extension: Extension | "";
  readonly platforms: readonly Platform[];
  readonly doc: string;
}
