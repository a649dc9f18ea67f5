import type { ServerContext } from "@modelcontextprotocol/server";
import { markLocal } from "../runtime/local-request.js";
import { ServerError } from "./errors.js";
import type { FormLog } from "./form-log.js";
import type { StepLog } from "./steps.js";

/** The methods whose result may ask for input. */
export const formMethods = ["tools/call", "prompts/get", "resources/read"];

/** What the helpers know of the call that a handler serves. */
export interface Call {
  readonly steps: StepLog;
  readonly forms: FormLog;
  /** Set when this run has been given up for a replay. It must start nothing more. */
  readonly suspended?: boolean;
  readonly whenSuspended?: Promise<void>;
}

/** A key survives the copies that the official server and middleware make of a context. */
const callKey = Symbol("call");

/** Gives the call as the run of the handler that has this request knows it. */
export type CallOf = (request: ServerContext["mcpReq"]) => Call;

type Request = ServerContext["mcpReq"] & { [callKey]?: CallOf };

export function withCall(ctx: ServerContext, callOf: CallOf, changes?: Partial<Request>): ServerContext {
  const mcpReq: Request = { ...ctx.mcpReq, ...changes, [callKey]: callOf };
  markLocal(mcpReq, !ctx.http);
  return { ...ctx, mcpReq };
}

export const findCall = ({ mcpReq }: { mcpReq: Request }): Call | undefined => mcpReq[callKey]?.(mcpReq);

export const outsideRequest = (): ServerError =>
  new ServerError(
    "form-outside-request",
    `Forms and steps work only while ${formMethods.join(", ")} is being served, with that request's context.`,
  );

export function getCall(ctx: ServerContext): Call {
  const call = findCall(ctx);
  if (call) return call;
  throw outsideRequest();
}
