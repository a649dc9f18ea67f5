import { createHash, randomBytes } from "node:crypto";
import {
  createRequestStateCodec,
  type JSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { isRecord } from "../runtime/slot-access.js";
import type { FormOutcome } from "./form-question.js";
import type { Setup } from "./options.js";

/** One form of a call: how often it was shown, and what came of it. */
export interface AskedForm {
  identity: string;
  shown: number;
  outcome?: FormOutcome;
}

/** All that a call carries from one round to the next. The client can read it but not change it. */
export interface FormState {
  forms: [key: string, form: AskedForm][];
  /** The keys of the forms that the last round showed. Only these can be answered. */
  open: string[];
  /** The state and responses of input that the handler asked for by itself. */
  own: { state?: unknown; responses?: Record<string, unknown> };
}

const prefix = "forms.";

// Shared by the servers of a process, since HTTP makes one for each request.
let processSecret: Uint8Array | undefined;

const withSortedKeys = (_key: string, value: unknown) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same for equal JSON values, whatever the order of their keys. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value, withSortedKeys)).digest("base64url");

export const isFormState = (state: unknown): state is string =>
  typeof state === "string" && state.startsWith(prefix);

/** Seals and opens state for one call: the same method, target, arguments and caller. */
export async function stateCodec(
  { caller, forms }: Setup,
  timeoutMs: number,
  request: JSONRPCRequest,
  ctx: ServerContext,
) {
  const { name, uri, arguments: args = {} } = request.params ?? {};
  const binding = digest([
    request.method,
    name,
    uri,
    args,
    ctx.http?.authInfo?.clientId,
    await caller?.(ctx),
  ]);
  const codec = createRequestStateCodec<FormState>({
    key: forms?.secret ?? (processSecret ??= randomBytes(32)),
    ttlSeconds: Math.ceil(timeoutMs / 1000),
    bind: () => binding,
  });
  return {
    seal: async (state: FormState) => prefix + (await codec.mint(state, ctx)),
    open: (sealed: string) =>
      codec.verify(sealed.slice(prefix.length), ctx).catch(() => {
        const hint = forms?.secret === undefined ? " Replicas and restarts need a shared forms.secret." : "";
        const message = `Invalid or expired requestState: make the call again.${hint}`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message, {
          reason: "invalid_request_state",
        });
      }),
  };
}
