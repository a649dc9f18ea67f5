import { isInputRequiredResult, type Result, type ServerContext } from "@modelcontextprotocol/server";
import { getClientInfo } from "../runtime/server-client.js";
import { valueAt } from "../runtime/slot-access.js";
import { ServerError } from "./errors.js";
import { Round } from "./form-round.js";
import { type FormState, isFormState, stateCodec } from "./form-state.js";
import type { Setup } from "./options.js";

/** The methods whose result may ask for input. */
const methods = ["tools/call", "prompts/get", "resources/read"];

/** The official server copies a context on the way to a handler, but keeps its signal. */
const rounds = new WeakMap<AbortSignal, Round>();

export function roundOf(ctx: ServerContext): Round {
  const round = rounds.get(ctx.mcpReq.signal);
  if (round) return round;
  throw new ServerError(
    "form-outside-request",
    `A form can be asked only while ${methods.join(", ")} is being served, with that request's context.`,
  );
}

/** What the handler would have seen of its own input requests had no form come between. */
function ownInput(state: FormState | undefined, { mcpReq }: ServerContext): FormState["own"] {
  if (!state) return { state: mcpReq.requestState(), responses: mcpReq.inputResponses };
  return state.open.length > 0 ? state.own : { state: state.own.state, responses: mcpReq.inputResponses };
}

/** The official server turns what a tool throws into an error result that holds its message. */
function isFailureWith(error: Error, settled: PromiseSettledResult<Result>): boolean {
  if (settled.status === "rejected") return settled.reason === error;
  const { isError, content } = settled.value;
  return isError === true && Array.isArray(content) && valueAt(content[0], ["text"]) === error.message;
}

/** Wraps every handler of the server, so that any of them can ask for forms and none has to carry state. */
export function serveRounds(setup: Setup, timeoutMs: number): void {
  for (const method of methods) {
    setup.server.server.use(method, async (request, ctx, next) => {
      if (!getClientInfo(setup.server, ctx).modern) return next(request, ctx);
      const codec = () => stateCodec(setup, timeoutMs, request, ctx);
      const sealed = ctx.mcpReq.requestState();
      const state = isFormState(sealed) ? await (await codec()).open(sealed) : undefined;
      const own = ownInput(state, ctx);
      const round = new Round(state, ctx.mcpReq.inputResponses);
      const mcpReq = { ...ctx.mcpReq, inputResponses: own.responses, requestState: <T>() => own.state as T };

      rounds.set(ctx.mcpReq.signal, round);
      const [settled] = await Promise.allSettled([next(request, state ? { ...ctx, mcpReq } : ctx)]);
      rounds.delete(ctx.mcpReq.signal);

      const seal = async (carried: FormState["own"]) =>
        (await codec()).seal({ forms: [...round.forms], open: [...round.requests.keys()], own: carried });
      if (round.requests.size > 0) {
        return {
          resultType: "input_required",
          inputRequests: Object.fromEntries(round.requests),
          requestState: await seal(own),
        };
      }
      if (round.refusal && isFailureWith(round.refusal, settled)) throw round.refusal.cause;
      if (settled.status === "rejected") throw settled.reason;
      const result = settled.value;
      if (!isInputRequiredResult(result) || round.forms.size === 0) return result;
      return { ...result, requestState: await seal({ state: result.requestState }) };
    });
  }
}
