import type { FormQueue } from "../../core/forms/form-queue.js";
import type { RawHandlers } from "../../core/profile.js";
import type { Launcher } from "../launcher.js";
import {
  coreFormMethod,
  isLegacyEra,
  legacyFormMethod,
  readFormRequest,
  wrongEraForLegacyForm,
} from "./form-request.js";
import { PendingForm } from "./pending-form.js";

/** Takes a server's forms, in either protocol, into `queue`. */
export function formHandlers(launcher: Launcher, queue: FormQueue<PendingForm>): RawHandlers {
  const { session } = launcher;
  const { recorder } = session.core;
  // On a modern connection the official client drops a server's request before any handler sees it.
  recorder.onIncoming = ({ kind, method }, from) => {
    if (kind !== "request" || from !== "server" || method !== legacyFormMethod || isLegacyEra(session))
      return;
    recorder.refused(wrongEraForLegacyForm(), "server", method);
  };
  const handlerOf =
    (method: string): RawHandlers[string] =>
    (params, context) => {
      const request = readFormRequest(session, method, params, context);
      return queue.show(new PendingForm(launcher, request, context.view), context.signal);
    };
  return { [coreFormMethod]: handlerOf(coreFormMethod), [legacyFormMethod]: handlerOf(legacyFormMethod) };
}
