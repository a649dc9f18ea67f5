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

/** The same for equal JSON values, whatever the order of their keys. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(canonicalJson(value)).digest("base64url");

export const isFormState = (state: unknown): state is string =>
  typeof state === "string" && state.startsWith(prefix);

/** What a later round must share with the first: the method, target, arguments, opened file and person. */
async function bindingOf(setup: Setup, request: JSONRPCRequest, ctx: ServerContext): Promise<string> {
  const { name, uri, arguments: args = {} } = request.params ?? {};
  const { authInfo, req } = ctx.http ?? {};
  // With no name for the person, only their credential tells them from the host's other users.
  const person = (await namedCaller(setup, ctx)) ?? [authInfo?.token ?? req?.headers.get("authorization")];
  const file = rawSlot(slots.openedFile, ctx.mcpReq);
  return digest([request.method, name, uri, args, file, authInfo?.clientId, person]);
}

/** `failure` is the message of the official codec. */
function reasonFor(failure: unknown, { caller, forms }: Setup): string {
  if (failure === "expired") return "the form was not answered in time";
  if (failure === "bind")
    return `it belongs to another call or ${caller ? "caller" : "access token (the `caller` option lets a form outlive a token)"}`;
  return `this server didn't sign it${forms?.secret ? "" : " (replicas and restarts need a shared forms.secret)"}`;
}

/** Seals and opens state for one call. */
export async function stateCodec(
  setup: Setup,
  timeoutMs: number,
  request: JSONRPCRequest,
  ctx: ServerContext,
) {
  const binding = await bindingOf(setup, request, ctx);
  const codec = createRequestStateCodec<FormState>({
    key: setup.forms?.secret ?? (processSecret ??= randomBytes(32)),
    ttlSeconds: Math.ceil(timeoutMs / 1000),
    bind: () => binding,
  });
  return {
    seal: async (state: FormState) => prefix + (await codec.mint(state, ctx)),
    open: (sealed: string) =>
      codec.verify(sealed.slice(prefix.length), ctx).catch((error: unknown) => {
        const reason = reasonFor(valueAt(error, ["message"]), setup);
        const message = `Invalid requestState: ${reason}. Make the call again.`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message, {
          reason: "invalid_request_state",
        });
      }),
  };
}
