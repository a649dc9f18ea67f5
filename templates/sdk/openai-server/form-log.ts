import { setImmediate } from "node:timers/promises";
import * as slots from "../openai/slots.js";
import type { FormParams } from "../openai/types/index.js";
import { valueAt, withSlot } from "../runtime/slot-access.js";
import { ServerError } from "./errors.js";
import { type FormOutcome, invalidAnswer, judgeReply, messageAfter, type Question } from "./form-question.js";
import type { Dialect } from "./form-route.js";
import { type AskedForm, digest } from "./form-state.js";
import { KeyCounter } from "./key-counter.js";

/** Under the rule "form-empty-core-schema", the real form stands only in `_meta`. */
function extendedParams({ requestedSchema, ...params }: FormParams): object {
  const emptied: FormParams = { ...params, requestedSchema: { type: "object", properties: {} } };
  return withSlot(slots.formRequest, emptied, { requestedSchema }, "form-schema-in-meta");
}

const inputRequest = (params: FormParams, dialect: Dialect) => ({
  method: "elicitation/create",
  params: dialect === "core" ? params : extendedParams(params),
});

type Naming = Pick<Question, "key" | "identity">;

/** A form that has changed this often would never stay the same. */
const maxVersions = 3;

/** The forms of a call: the answers that it has, and those that its handler waits for. */
export class FormLog {
  readonly asked: Map<string, AskedForm>;
  /** Why a form couldn't go to this client, in case the handler lets that escape. */
  refusal: ServerError | undefined;
  readonly #keys = new KeyCounter();
  readonly #unsent = new Map<string, object>();
  readonly #waiters = new Map<string, () => void>();
  #onAsk: (() => void) | undefined;
  #failure: (() => ServerError) | undefined;

  constructor(asked: Iterable<[string, AskedForm]> = []) {
    this.asked = new Map(asked);
  }

  /** Resolves once there is a form to send. */
  needsRound(): Promise<void> {
    return new Promise((resolve) => {
      this.#onAsk = resolve;
      if (this.#unsent.size > 0) resolve();
    });
  }

  /** The input requests of the next round, by key. */
  takeRequests(): Record<string, object> {
    const requests = Object.fromEntries(this.#unsent);
    this.#unsent.clear();
    return requests;
  }

  /** Takes the replies to the forms that the last round showed. Any other reply counts for nothing. */
  receive(shown: readonly string[], responses: unknown): void {
    for (const key of shown) {
      const form = this.asked.get(key);
      if (form) this.asked.set(key, { ...form, reply: valueAt(responses, [key]) });
      this.#waiters.get(key)?.();
      this.#waiters.delete(key);
    }
  }

  /** Rejects the forms that wait, and any that is asked later. Most calls have none, so the error is made on demand. */
  fail(error: () => ServerError): void {
    this.#failure ??= error;
    this.#unsent.clear();
    for (const wake of this.#waiters.values()) wake();
    this.#waiters.clear();
  }

  /** Resolves once a round has brought a valid reply, which may have been before this run began. */
  async ask(params: FormParams, dialect: Dialect, question: Naming, attempts: number): Promise<FormOutcome> {
    const { key, identity } = this.#identify(params, question);
    while (!this.#failure) {
      const form = this.#versionOf(key, identity);
      const verdict = form.shown > 0 ? judgeReply(params.requestedSchema, form.reply) : undefined;
      if (verdict?.outcome) {
        this.asked.set(key, { ...form, reply: verdict.outcome });
        // The handler may change what it gets, and a later run must see the answer as it was given.
        return structuredClone(verdict.outcome);
      }
      if (verdict && form.shown >= attempts) throw invalidAnswer(form.shown, verdict);
      this.asked.set(key, { ...form, shown: form.shown + 1, reply: undefined });
      const message = messageAfter(params.message, verdict?.issues ?? []);
      this.#unsent.set(key, inputRequest({ ...params, message }, dialect));
      this.#onAsk?.();
      await new Promise<void>((resolve) => this.#waiters.set(key, resolve));
    }
    // A handler that asks again on every failure must not starve the event loop.
    await setImmediate();
    throw this.#failure();
  }

  /** For a legacy connection, where `show` gets the answer, unless an earlier run has it. */
  async askDirectly(params: FormParams, question: Naming, show: () => Promise<FormOutcome>) {
    const { key, identity } = this.#identify(params, question);
    let form = this.asked.get(key);
    if (form?.identity !== identity) {
      form = { identity, versions: 1, shown: 1, reply: await show() };
      this.asked.set(key, form);
    }
    return structuredClone(form.reply as FormOutcome);
  }

  #identify(params: FormParams, { key, identity }: Naming) {
    return { key: this.#keys.claim(key ?? "form-1", key ?? "form"), identity: digest(identity ?? params) };
  }

  /** An answer to another version of the form doesn't count, since it was to another question. */
  #versionOf(key: string, identity: string): AskedForm {
    const earlier = this.asked.get(key);
    if (earlier?.identity === identity) return earlier;
    const versions = (earlier?.versions ?? 0) + 1;
    if (versions <= maxVersions) return { identity, versions, shown: 0 };
    throw new ServerError(
      "form-changed",
      `The form ${JSON.stringify(key)} keeps changing between rounds, so no answer fits it. Keep it the same, or give it an \`identity\`.`,
    );
  }
}
