import { setImmediate } from "node:timers/promises";
import type { Result, ServerContext } from "@modelcontextprotocol/server";
import { messageOf } from "../runtime/errors.js";
import { valueAt } from "../runtime/slot-access.js";
import { type Call, outsideRequest, withCall } from "./call.js";
import { CurrentRequest } from "./current-request.js";
import { ServerError } from "./errors.js";
import { FormLog } from "./form-log.js";
import type { CallState } from "./form-state.js";
import { StepLog } from "./steps.js";

export type Handler = (ctx: ServerContext) => Promise<Result>;

/** What the handler would have seen of its own input requests had no form come between. */
function ownInput(state: CallState | undefined, { mcpReq }: ServerContext): CallState["own"] {
  if (!state) return { state: mcpReq.requestState(), responses: mcpReq.inputResponses };
  return state.open.length > 0 ? state.own : { state: state.own.state, responses: mcpReq.inputResponses };
}

/** The official server turns what a tool throws into an error result that holds its message. */
const isFailureWith = (error: Error, { isError, content }: Result): boolean =>
  isError === true && Array.isArray(content) && valueAt(content[0], ["text"]) === error.message;

/** One run of a handler on a modern connection. It lasts for many rounds, unless it is suspended for a replay. */
export class HandlerRun implements Call {
  readonly forms: FormLog;
  readonly steps: StepLog;
  readonly request = new CurrentRequest((cause) => {
    const message = `The form was not answered: ${messageOf(cause)}`;
    this.forms.fail(() =>
      cause instanceof ServerError ? cause : new ServerError("form-failed", message, { cause }),
    );
  });
  suspended = false;
  readonly whenSuspended: Promise<void>;
  readonly own: CallState["own"];
  readonly #result: Promise<Result>;
  #finished = false;
  #onSuspend!: () => void;

  /** Starts the handler, with what earlier runs of the same call have left in `state`. */
  constructor(handler: Handler, ctx: ServerContext, state?: CallState) {
    this.forms = new FormLog(state?.forms);
    this.forms.receive(state?.open ?? [], ctx.mcpReq.inputResponses);
    this.steps = new StepLog(state?.callId, state?.steps);
    this.whenSuspended = new Promise((resolve) => (this.#onSuspend = resolve));
    const own = (this.own = ownInput(state, ctx));
    const context = withCall(ctx, () => this, {
      ...this.request.members,
      inputResponses: own.responses,
      requestState: <T>() => own.state as T,
    });
    // Later, so that the first request is being followed by the time that the handler notifies.
    this.#result = Promise.resolve().then(() => this.#run(handler, context));
  }

  async #run(handler: Handler, ctx: ServerContext): Promise<Result> {
    const { forms } = this;
    try {
      const result = await handler(ctx);
      if (forms.refusal && isFailureWith(forms.refusal, result)) throw forms.refusal;
      return result;
    } catch (error) {
      throw forms.refusal && error === forms.refusal ? forms.refusal.cause : error;
    } finally {
      this.#finished = true;
      if (!this.suspended) forms.fail(outsideRequest);
    }
  }

  /** The handler's result, or else the forms that it waits for. With `suspend`, the run then goes no further. */
  async advance(suspend: boolean): Promise<{ result: Result } | { requests: Record<string, object> }> {
    await Promise.race([this.#result, this.forms.needsRound()]);
    while (!this.#finished) {
      // Forms that are asked together go in one round.
      await setImmediate();
      // The next run must know what came of each step that this one began.
      if (!suspend || this.steps.running.size === 0) break;
      await Promise.all(this.steps.running.values());
    }
    const requests = this.forms.takeRequests();
    if (Object.keys(requests).length === 0) return { result: await this.#result };
    this.suspended = suspend;
    if (suspend) this.#onSuspend();
    return { requests };
  }

  /** What a later run needs, after a round that shows the forms `open`. */
  state(open: string[], own = this.own): CallState {
    return {
      callId: this.steps.callId,
      forms: [...this.forms.asked],
      steps: [...this.steps.done],
      open,
      own,
    };
  }
}
