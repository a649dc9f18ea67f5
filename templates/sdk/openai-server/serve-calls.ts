import { getClientInfo } from "../runtime/server-client.js";
import { formMethods, withCall } from "./call.js";
import { legacyRuns } from "./form-legacy.js";
import { replayRound } from "./form-replay.js";
import { resumeRound } from "./form-resume.js";
import type { Round } from "./form-round.js";
import { StateCodec } from "./form-state.js";
import type { FormLimits, Setup } from "./options.js";

/** Wraps every handler of the server, so that any of them can ask for forms and none has to carry state. */
export function serveCalls(setup: Setup, limits: FormLimits): void {
  const secret = setup.forms?.secret;
  for (const method of formMethods) {
    setup.server.server.use(method, (request, ctx, next) => {
      if (!getClientInfo(setup.server, ctx).modern) return next(request, withCall(ctx, legacyRuns()));
      const round: Round = {
        ctx,
        handler: (context) => next(request, context),
        codec: new StateCodec(setup, limits.timeoutMs, request, ctx),
      };
      return secret === undefined ? resumeRound(round, limits) : replayRound(round, secret);
    });
  }
}
