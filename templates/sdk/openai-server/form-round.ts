import { isInputRequiredResult, type Result, type ServerContext } from "@modelcontextprotocol/server";
import type { CallState, StateCodec } from "./form-state.js";
import type { Handler, HandlerRun } from "./handler-run.js";

/** One request of a multi-round-trip call. */
export interface Round {
  ctx: ServerContext;
  handler: Handler;
  codec: StateCodec;
}

/** Runs the handler up to the answer of this round. `keep` gives the `requestState` that leads to the next. */
export async function answerRound(
  run: HandlerRun,
  suspend: boolean,
  keep: (state: CallState) => Promise<string>,
): Promise<Result> {
  const stop = await run.advance(suspend);
  if ("requests" in stop) {
    // The rule "form-protocol-modern".
    const requestState = await keep(run.state(Object.keys(stop.requests)));
    return { resultType: "input_required", inputRequests: stop.requests, requestState };
  }
  const { result } = stop;
  if (!isInputRequiredResult(result) || (run.forms.asked.size === 0 && !run.steps.isUsed)) return result;
  // The handler asks for input by itself, and its next run must find the answers and steps of this one.
  return { ...result, requestState: await keep(run.state([], { state: result.requestState })) };
}
