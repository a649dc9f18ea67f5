import { type Awaitable, closedError, HostError, messageOf } from "@extgen/sdk/internal";
import { specTypeSchemas } from "@modelcontextprotocol/client";
import { firstIssue } from "../core-params.js";
import type { HostCore } from "../host-core.js";
import { RecordedError } from "../recorder.js";
import { Waiters } from "../waiting.js";
import type { Form, FormResult } from "./form.js";

/** Answers through the form's methods or by returning a result, or leaves the form for later. */
export type OnForm<F extends Form> = (form: F) => Awaitable<FormResult | undefined | void>;

const maxPending = 100;

function apply(form: Form, result: FormResult): void {
  const issue = firstIssue(specTypeSchemas.ElicitResult, result);
  if (issue) throw new HostError("invalid-answer", issue);
  if (result.action === "accept") form.submit(result.content ?? {});
  else form.reply({ action: result.action });
}

/** Holds a server's forms until they are answered. */
export class FormQueue<F extends Form> {
  readonly #core: HostCore;
  readonly #onForm: OnForm<F> | undefined;
  readonly #shown = new Set<F>();
  readonly #waiters = new Waiters();

  constructor(core: HostCore, onForm: OnForm<F> | undefined) {
    this.#core = core;
    this.#onForm = onForm;
  }

  get pending(): F[] {
    return [...this.#shown].filter(({ isOpen }) => isOpen);
  }

  async next(): Promise<F> {
    const core = this.#core;
    for (;;) {
      const [form] = this.pending;
      if (form) return form;
      if (core.closed) throw closedError();
      if (!(await this.#waiters.wait(core.timeout))) {
        throw new HostError("timeout", "No form was shown in time. See `host.refusals`.");
      }
    }
  }

  close(): void {
    for (const form of this.pending) form.cancel();
    this.#waiters.wake();
  }

  /** Resolves to the answer. Aborting `signal` withdraws the form. */
  async show(form: F, signal: AbortSignal): Promise<FormResult> {
    const core = this.#core;
    if (core.closed || signal.aborted) return { action: "cancel" };
    if (this.#shown.size >= maxPending) {
      throw new HostError("too-many-forms", `${maxPending} forms are waiting for an answer already.`);
    }
    const withdraw = () => {
      if (form.isOpen) form.cancel();
    };
    signal.addEventListener("abort", withdraw);
    this.#shown.add(form);
    core.changed();
    this.#waiters.wake();
    try {
      return await Promise.race([form.result, this.#ask(form).then(() => form.result)]);
    } finally {
      withdraw();
      signal.removeEventListener("abort", withdraw);
      this.#shown.delete(form);
      core.changed();
    }
  }

  /** A function that fails is not asked again: the request fails, and the server is not to blame. */
  async #ask(form: F): Promise<void> {
    try {
      const result = await this.#onForm?.(form);
      if (result && form.isOpen) apply(form, result);
    } catch (cause) {
      const details = cause instanceof HostError ? { rule: cause.rule, issues: cause.issues } : { cause };
      throw new RecordedError("invalid-answer", `\`onForm\` failed: ${messageOf(cause)}`, details);
    }
  }
}
