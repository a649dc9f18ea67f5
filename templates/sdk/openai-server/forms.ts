import type { ServerContext } from "@modelcontextprotocol/server";
import type { Form, FormParams } from "../openai/types/index.js";
import { enforce } from "../openai-common/enforce.js";
import { lintForm } from "../openai-common/lint-form.js";
import { getClientInfo } from "../runtime/server-client.js";
import { findCall, getCall, outsideRequest } from "./call.js";
import { ServerError } from "./errors.js";
import { askAndWait } from "./form-legacy.js";
import type { Answers, FormFields, FormOutcome, Question } from "./form-question.js";
import { dialectFor } from "./form-route.js";
import { type FormLimits, formLimits, type Setup, strictPatterns } from "./options.js";
import { serveCalls } from "./serve-calls.js";

export type AskForm = <const Fields extends FormFields, Required extends keyof Fields = never>(
  ctx: ServerContext,
  question: Question<Fields, Required>,
) => Promise<FormOutcome<Answers<Fields, Required>>>;

export interface FormHelpers {
  /**
   * Shows a form, and resolves to validated answers. The code around it runs once, unless `forms.secret`
   * is set: then the handler runs from its start in each round, and effects belong in `once`.
   */
  askForm: AskForm;
  /** Whether this client can show a form with these fields, or with none given, a plain form. */
  canAskForm: (ctx: ServerContext, question?: { fields: FormFields }) => boolean;
  /**
   * Runs `step` once in this call, and gives its result again when the handler is replayed. `stepId` is
   * the same in every round and on every replica, so it serves as an idempotency key.
   */
  once: <T>(ctx: ServerContext, name: string, step: (stepId: string) => T) => Promise<Awaited<T>>;
  /** An id of this call that is the same in all of its rounds. */
  callId: (ctx: ServerContext) => string;
}

function formOf({ fields, required }: Pick<Question, "fields" | "required">): Form {
  const form: Form = { type: "object", properties: fields as Form["properties"] };
  if (required) form.required = [...required];
  enforce(lintForm(form, strictPatterns));
  return form;
}

async function ask(setup: Setup, limits: FormLimits, ctx: ServerContext, question: Question) {
  const { message } = question;
  if (typeof message !== "string") throw new ServerError("invalid-declaration", "A form needs a message.");
  const params: FormParams = { mode: "form", message, requestedSchema: formOf(question) };
  const call = findCall(ctx);
  if (call?.steps.enclosing !== undefined) {
    throw new ServerError("invalid-declaration", "A step can't ask a form. Ask before `once`, or after it.");
  }
  const client = getClientInfo(setup.server, ctx);
  if (!client.modern) {
    const show = () => askAndWait(ctx, params, dialectFor(client, params.requestedSchema), limits);
    return call ? call.forms.askDirectly(params, question, show) : show();
  }
  if (!call) throw outsideRequest();
  try {
    return await call.forms.ask(
      params,
      dialectFor(client, params.requestedSchema),
      question,
      limits.attempts,
    );
  } catch (error) {
    if (error instanceof ServerError && error.code === "unsupported") call.forms.refusal = error;
    throw error;
  }
}

/** Starts `work` for a handler, which may await it late or never. A suspended run waits for good. */
function start<T>(ctx: ServerContext, work: () => Promise<T>): Promise<T> {
  const outcome = findCall(ctx)?.suspended ? new Promise<T>(() => {}) : work();
  // An unhandled rejection would end the process for every user.
  outcome.catch(() => {});
  return outcome;
}

export function enableForms(setup: Setup): FormHelpers {
  const limits = formLimits(setup.forms);
  serveCalls(setup, limits);
  const askForm = (ctx: ServerContext, question: Question): Promise<FormOutcome> =>
    start(ctx, () => ask(setup, limits, ctx, question));
  return {
    askForm: askForm as AskForm,
    canAskForm(ctx, question = { fields: {} }) {
      const form = formOf(question);
      try {
        dialectFor(getClientInfo(setup.server, ctx), form);
        return true;
      } catch (error) {
        if (error instanceof ServerError) return false;
        throw error;
      }
    },
    once: (ctx, name, step) => start(ctx, () => getCall(ctx).steps.once(name, step)),
    callId: (ctx) => getCall(ctx).steps.callId,
  };
}
