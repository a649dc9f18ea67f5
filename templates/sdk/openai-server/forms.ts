import type { ServerContext } from "@modelcontextprotocol/server";
import type { Form, FormParams } from "../openai/types/index.js";
import { enforce } from "../openai-common/enforce.js";
import { lintForm } from "../openai-common/lint-form.js";
import { matchPattern } from "../patterns/index.js";
import { getClientInfo } from "../runtime/server-client.js";
import { ServerError } from "./errors.js";
import { askAndWait } from "./form-legacy.js";
import type { Answers, FormFields, FormOutcome, Question } from "./form-question.js";
import { roundOf, serveRounds } from "./form-rounds.js";
import { dialectFor } from "./form-route.js";
import type { FormOptions, Setup } from "./options.js";

export type AskForm = <const Fields extends FormFields, Required extends keyof Fields = never>(
  ctx: ServerContext,
  question: Question<Fields, Required>,
) => Promise<FormOutcome<Answers<Fields, Required>>>;

const shortestSecret = 32;
/** Past this, a timer fires at once. */
const longestTimeout = 2 ** 31 - 1;

function limitsOf({ secret, attempts = 3, timeoutMs = 30 * 60_000 }: FormOptions = {}) {
  const invalid = (message: string) => new ServerError("invalid-declaration", message);
  if (secret !== undefined && Buffer.byteLength(secret) < shortestSecret)
    throw invalid(`forms.secret needs at least ${shortestSecret} bytes.`);
  if (!Number.isInteger(attempts) || attempts < 1)
    throw invalid("forms.attempts must be a positive integer.");
  if (!(timeoutMs > 0 && timeoutMs <= longestTimeout))
    throw invalid(`forms.timeoutMs must be from 1 to ${longestTimeout}.`);
  return { attempts, timeoutMs };
}

export function enableForms(setup: Setup): AskForm {
  const limits = limitsOf(setup.forms);
  serveRounds(setup, limits.timeoutMs);

  async function askForm(ctx: ServerContext, question: Question): Promise<FormOutcome> {
    const { message, fields, required } = question;
    if (typeof message !== "string") throw new ServerError("invalid-declaration", "A form needs a message.");
    const requestedSchema = { type: "object", properties: fields, ...(required && { required }) } as Form;
    enforce(lintForm(requestedSchema, { matchPattern }));
    const params: FormParams = { mode: "form", message, requestedSchema };
    const client = getClientInfo(setup.server, ctx);
    if (!client.modern) return askAndWait(ctx, params, dialectFor(client, requestedSchema), limits);
    const round = roundOf(ctx);
    try {
      return round.ask(params, dialectFor(client, requestedSchema), question, limits.attempts);
    } catch (error) {
      if (error instanceof ServerError && error.code === "unsupported") round.refusal = error;
      throw error;
    }
  }
  return askForm as AskForm;
}
