import { type CommonRule, type Counterpart, isRecord } from "@extgen/sdk/internal";
import { ProtocolErrorCode, specTypeSchemas, type Transport } from "@modelcontextprotocol/client";
import { INITIALIZE_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import { intercept } from "./intercept.js";
import type { LoggedMessage, Party } from "./message-log.js";
import { isTooDeep, maxDepth } from "./nesting.js";
import { readable } from "./official-issues.js";
import type { Recorder } from "./recorder.js";

type Id = string | number;
const isId = (value: unknown): value is Id => typeof value === "string" || typeof value === "number";

/** Requests that are never answered must not pile up. */
const maxUnanswered = 10_000;

/** `asked` holds the methods of this direction's open requests, and `answering` those of the other's. */
function describe(message: unknown, asked: Map<Id, string>, answering: Map<Id, string>): LoggedMessage {
  if (!isRecord(message)) return { kind: "malformed", method: "", message };
  const { id, method, params, result, error } = message;
  if (typeof method === "string") {
    if (params !== undefined && !isRecord(params)) return { kind: "malformed", method, message };
    if (!isId(id)) return { kind: "notification", method, params };
    if (asked.size >= maxUnanswered) asked.clear();
    asked.set(id, method);
    return { kind: "request", method, id, params };
  }
  const answered = (isId(id) && answering.get(id)) || "";
  if (isId(id)) answering.delete(id);
  if (isId(id) && isRecord(result)) return { kind: "result", method: answered, id, result };
  if (isRecord(error) && typeof error.code === "number" && typeof error.message === "string") {
    const details = { ...error, code: error.code, message: error.message };
    return { kind: "error", method: answered, id: isId(id) ? id : undefined, error: details };
  }
  return { kind: "malformed", method: answered, message };
}

/** What is left of a message that nothing may walk into. The connection takes it for malformed. */
const cutOff = (message: object): unknown =>
  Object.fromEntries(
    Object.entries(message).map(([key, value]) => [
      key,
      typeof value === "object" ? `[nested over ${maxDepth} deep]` : value,
    ]),
  );

const isWellFormed = (message: unknown): boolean =>
  !specTypeSchemas.JSONRPCMessage["~standard"].validate(message).issues;

/** Whether a transport has dropped a message before anyone could see it. */
export const isParseFailure = ({ name, message }: Error): boolean =>
  name === "ZodError" || message.startsWith("Invalid JSON-RPC message");

export const malformedResponse = "The response is not valid JSON-RPC.";

/**
 * Logs all that passes a transport that is yet to be connected. It changes the instance, since the
 * official client treats a transport by its class. The official packages drop a malformed message
 * in silence, which would leave someone waiting, so here that someone gets an error.
 */
export function tap(
  transport: Transport,
  recorder: Recorder,
  party: Counterpart,
  view?: string,
): (error: Error) => void {
  const sent = new Map<Id, string>();
  const received = new Map<Id, string>();
  let latest: { message: unknown; method: string; tooDeep: boolean } | undefined;
  const record = (from: Party, to: Party, message: LoggedMessage) =>
    recorder.message(Object.assign(message, { time: recorder.clock.now(), from, to, view }));

  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    const logged = describe(message, sent, received);
    record("host", party, logged);
    // The bridge answers a handshake by itself, so no handler of the host sees a bad one.
    if (logged.kind === "error" && logged.method === INITIALIZE_METHOD) {
      report(logged.method, `a handshake that is not valid: ${readable(logged.error.message)}`);
    }
    return send(message, options);
  };
  intercept(transport, (raw, deliver) => {
    const tooDeep = isRecord(raw) && isTooDeep(raw);
    const message = tooDeep ? cutOff(raw) : raw;
    const logged = describe(message, received, sent);
    latest = { message, method: logged.method, tooDeep };
    record(party, "host", logged);
    deliver(message);
    // The client's probe for the protocol version reports nothing that it drops.
    if (logged.method === "server/discover") refuseIfMalformed();
  });

  const report = (subject: string, what = "a message that is not valid JSON-RPC.") =>
    recorder.violation({
      rule: "valid-payload" satisfies CommonRule,
      severity: "error",
      party,
      subject,
      message: `The ${party} sent ${what}`,
      view,
    });

  function refuseIfMalformed(): void {
    const last = latest;
    latest = undefined;
    if (!last || isWellFormed(last.message)) return;
    report(last.method || "JSON-RPC", last.tooDeep ? `a message nested over ${maxDepth} deep.` : undefined);
    if (!isRecord(last.message) || !isId(last.message.id)) return;
    const { id } = last.message;
    const code = ProtocolErrorCode.InvalidRequest;
    if ("method" in last.message || !last.method) {
      transport.send({ jsonrpc: "2.0", id, error: { code, message: "Invalid request" } }).catch(() => {});
    } else {
      transport.onmessage?.({ jsonrpc: "2.0", id, error: { code, message: malformedResponse } });
    }
  }

  // The connection reports a malformed message at once, so well-formed ones need no second parse.
  return function onError(error) {
    if (isParseFailure(error)) report("JSON-RPC");
    refuseIfMalformed();
  };
}
