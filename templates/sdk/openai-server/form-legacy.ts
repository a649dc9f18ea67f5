import { SdkError, SdkErrorCode, type ServerContext } from "@modelcontextprotocol/server";
import * as operations from "../openai/operations.js";
import type { FormParams } from "../openai/types/index.js";
import { anyResult } from "../runtime/any-result.js";
import { messageOf } from "../runtime/errors.js";
import type { Call, CallOf } from "./call.js";
import { ServerError } from "./errors.js";
import { FormLog } from "./form-log.js";
import {
  type FormOutcome,
  formTimeout,
  invalidAnswer,
  judgeReply,
  messageAfter,
  type Rejection,
} from "./form-question.js";
import type { Dialect } from "./form-route.js";
import type { FormLimits } from "./options.js";
import { StepLog } from "./steps.js";

/**
 * When a handler returns an input request of its own, the official server answers it and runs the
 * handler again, inside all middleware. That run must find the answers and steps of the one before.
 */
export function legacyRuns(): CallOf {
  // The official server gives each run a `requestState` function of its own.
  const runs = new Map<unknown, Call>();
  let last: Call | undefined;
  return ({ requestState }) => {
    const known = runs.get(requestState);
    if (known) return known;
    last = {
      forms: new FormLog(last?.forms.asked),
      steps: new StepLog(last?.steps.callId, last?.steps.done),
    };
    runs.set(requestState, last);
    return last;
  };
}

/** The reply as it came: a malformed one is asked for again like any invalid answer. */
async function show(
  ctx: ServerContext,
  method: string,
  params: FormParams,
  timeout: number,
): Promise<unknown> {
  const { signal } = ctx.mcpReq;
  try {
    return await ctx.mcpReq.send({ method, params: { ...params } }, anyResult, { timeout, signal });
  } catch (cause) {
    if (cause instanceof SdkError && cause.code === SdkErrorCode.RequestTimeout && !signal.aborted) {
      throw formTimeout(timeout, cause);
    }
    throw new ServerError("form-failed", `The form was not answered: ${messageOf(cause)}`, { cause });
  }
}

/** Asks on a connection older than multi-round-trip requests, where the handler waits for the answer. */
export async function askAndWait(
  ctx: ServerContext,
  params: FormParams,
  dialect: Dialect,
  { attempts, timeoutMs }: FormLimits,
): Promise<FormOutcome> {
  const method = dialect === "extended" ? operations.createElicitation.method : "elicitation/create";
  let last: Rejection = { issues: [], rule: "form-answer-valid" };
  for (let attempt = 0; attempt < attempts; attempt++) {
    const reply = await show(
      ctx,
      method,
      { ...params, message: messageAfter(params.message, last.issues) },
      timeoutMs,
    );
    const verdict = judgeReply(params.requestedSchema, reply);
    if (verdict.outcome) return verdict.outcome;
    last = verdict;
  }
  throw invalidAnswer(attempts, last);
}
