import { randomUUID } from "node:crypto";
import type { Result } from "@modelcontextprotocol/server";
import type { CurrentRequest } from "./current-request.js";
import { ServerError } from "./errors.js";
import { ExpiringMap, type Keeping } from "./expiring-map.js";
import { formTimeout } from "./form-question.js";
import { answerRound, type Round } from "./form-round.js";
import { type CallState, digest, invalidState } from "./form-state.js";
import { HandlerRun } from "./handler-run.js";
import type { FormLimits } from "./options.js";

interface WaitingCall {
  state: CallState;
  /** Absent when the handler has returned an input request of its own, and so runs again. */
  run?: HandlerRun;
}

interface AnsweredRound {
  /** The digest of the client's responses. */
  responses: string;
  answer: Promise<Result>;
  /** Only until there is an answer, so that a finished call holds no handler. */
  request?: CurrentRequest;
}

// Both are by the id in a round's state, and belong to the process, since HTTP makes a server for each request.
const waiting = new ExpiringMap<WaitingCall>();
const answered = new ExpiringMap<AnsweredRound>();

const keepingFor = async ({ codec }: Round, limits: FormLimits): Promise<Keeping> => ({
  owner: await codec.person(),
  ttlMs: limits.timeoutMs,
  maxSize: limits.maxWaiting,
});

const crowdedOut = ({ maxWaiting }: FormLimits) =>
  new ServerError(
    "form-failed",
    `The form was dropped, since ${maxWaiting} calls were waiting (forms.maxWaiting).`,
  );

function advance(run: HandlerRun, round: Round, limits: FormLimits): Promise<Result> {
  return answerRound(run, false, async (state) => {
    const id = randomUUID();
    const [sealed, keeping] = await Promise.all([round.codec.seal(id), keepingFor(round, limits)]).catch(
      (error: unknown) => {
        run.request.abort(error);
        throw error;
      },
    );
    const onDrop = (reason: string) =>
      run.request.abort(reason === "expired" ? formTimeout(limits.timeoutMs) : crowdedOut(limits));
    if (state.open.length > 0) waiting.add(id, { state, run }, { ...keeping, onDrop });
    else waiting.add(id, { state }, keeping);
    return sealed;
  });
}

/** Gives a waiting call its responses. They count once, however often their round is sent. */
function deliver(id: string, responses: string, round: Round, limits: FormLimits): AnsweredRound {
  const call = waiting.take(id);
  if (!call)
    throw invalidState("the form was not answered in time, or the server no longer remembers the call");
  call.run?.forms.receive(call.state.open, round.ctx.mcpReq.inputResponses);
  const run = call.run ?? new HandlerRun(round.handler, round.ctx, call.state);
  const entry: AnsweredRound = { responses, answer: advance(run, round, limits), request: run.request };
  const release = () => delete entry.request;
  entry.answer.then(release, release);
  return entry;
}

/** Serves a round from memory: the handler waits at its form, and goes on when the answer comes. */
export async function resumeRound(round: Round, limits: FormLimits): Promise<Result> {
  const { ctx, codec } = round;
  if (!codec.hasState) {
    const run = new HandlerRun(round.handler, ctx);
    return run.request.follow(ctx.mcpReq, advance(run, round, limits));
  }
  const id = await codec.open<string>();
  const keeping = await keepingFor(round, limits);
  const responses = digest(ctx.mcpReq.inputResponses ?? {});
  // Nothing is awaited from here to `add`, so of two copies of a round only one delivers.
  let entry = answered.get(id);
  if (!entry) {
    entry = deliver(id, responses, round, limits);
    answered.add(id, entry, keeping);
  }
  if (entry.responses !== responses) throw invalidState("this round has already had another answer");
  return { ...(await (entry.request?.follow(ctx.mcpReq, entry.answer) ?? entry.answer)) };
}
