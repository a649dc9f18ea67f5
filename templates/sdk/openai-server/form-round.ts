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

/** One run of a handler in a multi-round-trip call: the answers that it has, and the forms that it still needs. */
export class Round {
  readonly forms: Map<string, AskedForm>;
  /** The forms to show next, by key. */
  readonly requests = new Map<string, object>();
  /** Why a form couldn't go to this client, in case the handler lets that escape. */
  refusal: ServerError | undefined;
  readonly #replies: Map<string, unknown>;
  readonly #used = new Set<string>();

  constructor(state: FormState | undefined, responses: unknown) {
    this.forms = new Map(state?.forms);
    this.#replies = new Map(state?.open.map((key) => [key, valueAt(responses, [key])]));
  }

  /** The outcome, when an earlier round brought it. Otherwise notes the form and throws to end the handler's run. */
  ask(
    params: FormParams,
    dialect: Dialect,
    question: Pick<Question, "key" | "identity">,
    attempts: number,
  ): FormOutcome {
    const key = question.key ?? `form-${this.#used.size + 1}`;
    if (this.#used.has(key))
      throw new ServerError(
        "invalid-declaration",
        `Two forms of one call have the key ${JSON.stringify(key)}.`,
      );
    this.#used.add(key);

    const identity = digest(question.identity ?? params);
    const earlier = this.forms.get(key);
    const same = earlier?.identity === identity;
    const verdict = same
      ? judgeReply(params.requestedSchema, earlier.outcome ?? this.#replies.get(key))
      : undefined;
    const shown = earlier?.shown ?? 0;
    if (verdict?.outcome) {
      this.forms.set(key, { identity, shown, outcome: verdict.outcome });
      // The handler may change what it gets, and later rounds must see the answer as it was given.
      return structuredClone(verdict.outcome);
    }
    if (shown >= attempts) {
      if (verdict) throw invalidAnswer(shown, verdict);
      throw new ServerError(
        "form-changed",
        `The form ${JSON.stringify(key)} keeps changing between rounds, so no answer fits it. Keep it the same, or give it an \`identity\`.`,
      );
    }
    this.forms.set(key, { identity, shown: shown + 1 });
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
