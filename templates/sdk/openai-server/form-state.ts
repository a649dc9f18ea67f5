import { createHash, randomBytes } from "node:crypto";
import {
  createRequestStateCodec,
  type JSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as slots from "../openai/slots.js";
import { canonicalJson } from "../runtime/canonical-json.js";
import { rawSlot, valueAt } from "../runtime/slot-access.js";
import { namedCaller } from "./caller.js";
import type { Setup } from "./options.js";
import type { StepRecord } from "./steps.js";

/** One form of a call, and what came of it. */
export interface AskedForm {
  identity: string;
  /** How many identities it has had. */
  versions: number;
  /** How often this version was shown. */
  shown: number;
  /** The client's last reply, valid or not. */
  reply?: unknown;
}

/** All that one run of a handler leaves for the next. */
export interface CallState {
  callId: string;
  steps: [key: string, step: StepRecord][];
  forms: [key: string, form: AskedForm][];
  /** The keys of the forms that the last round showed. Only these can be answered. */
  open: string[];
  /** The state and responses of input that the handler asked for by itself. */
  own: { state?: unknown; responses?: Record<string, unknown> };
}

const prefix = "forms.";

// Shared by the servers of a process, since HTTP makes one for each request.
let processSecret: Uint8Array | undefined;

/** The same for equal JSON values, whatever the order of their keys. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(canonicalJson(value)).digest("base64url");

export const invalidState = (reason: string): ProtocolError =>
  new ProtocolError(ProtocolErrorCode.InvalidParams, `Invalid requestState: ${reason}.`, {
    reason: "invalid_request_state",
  });

/** `failure` is the message of the official codec. */
function reasonFor(failure: unknown, { caller, forms }: Setup): string {
  if (failure === "expired") return "the form was not answered in time";
  if (failure === "bind")
    return `it belongs to another call or ${caller ? "caller" : "access token (the `caller` option lets a form outlive a token)"}`;
  return `this server didn't sign it${forms?.secret ? "" : " (replicas and restarts need a shared forms.secret)"}`;
}

/** Signs and verifies the `requestState` of one request. The client can read it but not change it. */
export class StateCodec {
  readonly #setup: Setup;
  readonly #timeoutMs: number;
  readonly #request: JSONRPCRequest;
  readonly #ctx: ServerContext;
  #person: Promise<string> | undefined;

  constructor(setup: Setup, timeoutMs: number, request: JSONRPCRequest, ctx: ServerContext) {
    this.#setup = setup;
    this.#timeoutMs = timeoutMs;
    this.#request = request;
    this.#ctx = ctx;
  }

  /** Whether the request has state of ours, as against none or the handler's own. */
  get hasState(): boolean {
    const state = this.#ctx.mcpReq.requestState();
    return typeof state === "string" && state.startsWith(prefix);
  }

  /** A digest of who is calling. */
  person(): Promise<string> {
    const { authInfo, req } = this.#ctx.http ?? {};
    // With no name for the person, only their credential tells them from the host's other users.
    return (this.#person ??= namedCaller(this.#setup, this.#ctx).then((name) =>
      digest([authInfo?.clientId, name ?? [authInfo?.token ?? req?.headers.get("authorization")]]),
    ));
  }

  async seal<State>(state: State): Promise<string> {
    return prefix + (await (await this.#codec<State>()).mint(state, this.#ctx));
  }

  async open<State>(): Promise<State> {
    const sealed = String(this.#ctx.mcpReq.requestState<string>()).slice(prefix.length);
    return (await this.#codec<State>()).verify(sealed, this.#ctx).catch((error: unknown) => {
      throw invalidState(`${reasonFor(valueAt(error, ["message"]), this.#setup)}. Make the call again`);
    });
  }

  /** A later round must share the method, target, arguments, opened file and person with the first. */
  async #codec<State>() {
    const { name, uri, arguments: args = {} } = this.#request.params ?? {};
    const file = rawSlot(slots.openedFile, this.#ctx.mcpReq);
    const binding = digest([this.#request.method, name, uri, args, file, await this.person()]);
    return createRequestStateCodec<State>({
      key: this.#setup.forms?.secret ?? (processSecret ??= randomBytes(32)),
      ttlSeconds: Math.ceil(this.#timeoutMs / 1000),
      bind: () => binding,
    });
  }
}
