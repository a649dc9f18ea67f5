import * as slots from "../openai/slots.js";
import type { FormParams } from "../openai/types/index.js";
import { valueAt, withSlot } from "../runtime/slot-access.js";
import { ServerError } from "./errors.js";
import { type FormOutcome, invalidAnswer, judgeReply, messageAfter, type Question } from "./form-question.js";
import type { Dialect } from "./form-route.js";
import { type AskedForm, digest, type FormState } from "./form-state.js";

/** Under the rule "form-empty-core-schema", the real form stands only in `_meta`. */
function extendedParams({ requestedSchema, ...params }: FormParams): object {
  const emptied = { ...params, requestedSchema: { type: "object", properties: {} } };
  return withSlot(slots.formRequest, emptied, { requestedSchema }, "form-schema-in-meta");
}

const inputRequest = (params: FormParams, dialect: Dialect) => ({
  method: "elicitation/create",
  params: dialect === "core" ? params : extendedParams(params),
});

/** A form that has changed this often would never stay the same. */
const maxVersions = 3;

/** One run of a handler in a multi-round-trip call: the answers that it has, and the forms that it still needs. */
export class Round {
  readonly forms: Map<string, AskedForm>;
  /** The forms to show next, by key. */
  readonly requests = new Map<string, object>();
  /** Why a form couldn't go to this client, in case the handler lets that escape. */
  refusal: ServerError | undefined;
  readonly #used = new Set<string>();

  constructor(state: FormState | undefined, responses: unknown) {
    // Replies join the state at once, since this run may end before the handler comes to each of them.
    this.forms = new Map(
      state?.forms.map(([key, form]) => [
        key,
        state.open.includes(key) ? { ...form, reply: valueAt(responses, [key]) } : form,
      ]),
    );
  }

  /** Forms without a key, and those that repeat one, are counted in the order that they are asked. */
  #claim(wanted: string | undefined): string {
    let key = wanted ?? "form-1";
    for (let count = 2; this.#used.has(key); count++) key = `${wanted ?? "form"}-${count}`;
    this.#used.add(key);
    return key;
  }

  /** The outcome, when an earlier round brought it. Otherwise notes the form and throws to end the handler's run. */
  ask(
    params: FormParams,
    dialect: Dialect,
    question: Pick<Question, "key" | "identity">,
    attempts: number,
  ): FormOutcome {
    const key = this.#claim(question.key);
    const identity = digest(question.identity ?? params);
    const earlier = this.forms.get(key);
    const form: AskedForm =
      earlier?.identity === identity
        ? earlier
        : { identity, versions: (earlier?.versions ?? 0) + 1, shown: 0 };
    const verdict = form.shown > 0 ? judgeReply(params.requestedSchema, form.reply) : undefined;
    if (verdict?.outcome) {
      this.forms.set(key, { ...form, reply: verdict.outcome });
      // The handler may change what it gets, and later rounds must see the answer as it was given.
      return structuredClone(verdict.outcome);
    }
    if (verdict && form.shown >= attempts) throw invalidAnswer(form.shown, verdict);
    if (form.versions > maxVersions) {
      throw new ServerError(
        "form-changed",
        `The form ${JSON.stringify(key)} keeps changing between rounds, so no answer fits it. Keep it the same, or give it an \`identity\`.`,
      );
    }
    this.forms.set(key, { ...form, shown: form.shown + 1, reply: undefined });
    this.requests.set(
      key,
      inputRequest({ ...params, message: messageAfter(params.message, verdict?.issues ?? []) }, dialect),
    );
    throw new ServerError(
      "form-pending",
      "The form is on its way to the client. Let this error pass: the handler runs again with the answer.",
      {
        rule: "form-protocol-modern",
      },
    );
  }
}
