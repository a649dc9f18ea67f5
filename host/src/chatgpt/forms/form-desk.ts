import { type Awaitable, closedError, describeIssues, HostError, messageOf } from "@extgen/sdk/internal";
import { checkFormResult, type FormResult } from "@extgen/sdk/openai";
import type { HandlerContext, RawHandlers } from "../../core/profile.js";
import { RecordedError } from "../../core/recorder.js";
import { Waiters } from "../../core/waiting.js";
import type { Session } from "../session.js";
import {
  coreFormMethod,
  isLegacyEra,
  legacyFormMethod,
  readFormRequest,
  wrongEraForLegacyForm,
} from "./form-request.js";
import { PendingForm } from "./pending-form.js";

/** Answers through the form's methods or by returning a result, or leaves the form for later. */
export type FormAnswerer = (form: PendingForm) => Awaitable<FormResult | undefined | void>;

const maxPending = 100;

function apply(form: PendingForm, result: FormResult): void {
  const issues = checkFormResult(result);
  if (issues.length > 0) throw new HostError("invalid-answer", describeIssues(issues), { issues });
  if (result.action === "accept") form.submit(result.content ?? {});
  else form.reply({ action: result.action });
}

/** Takes a server's forms, in either protocol, and holds them until they are answered. */
export class FormDesk {
  readonly requests: RawHandlers = {
    [coreFormMethod]: (params, context) => this.#show(coreFormMethod, params, context),
    [legacyFormMethod]: (params, context) => this.#show(legacyFormMethod, params, context),
  };
  readonly #session: Session;
  readonly #shown = new Set<PendingForm>();
  readonly #waiters = new Waiters();

  constructor(session: Session) {
    const { recorder } = session.core;
    this.#session = session;
    // On a modern connection the official client drops a server's request before any handler sees it.
    recorder.onServerRequest = (method) => {
      if (method !== legacyFormMethod || isLegacyEra(session)) return;
      recorder.refused(wrongEraForLegacyForm(), "server", method);
    };
  }

  get pending(): PendingForm[] {
    return [...this.#shown].filter(({ isOpen }) => isOpen);
  }

  async next(): Promise<PendingForm> {
    const { core } = this.#session;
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

  async #show(method: string, params: unknown, context: HandlerContext): Promise<FormResult> {
    const { core } = this.#session;
    const request = readFormRequest(this.#session, method, params, context);
    if (core.closed || context.signal.aborted) return { action: "cancel" };
    if (this.#shown.size >= maxPending) {
      throw new HostError("too-many-forms", `${maxPending} forms are waiting for an answer already.`);
    }
    const form = new PendingForm(this.#session, request, context.view);
    const withdraw = () => {
      if (form.isOpen) form.cancel();
    };
    context.signal.addEventListener("abort", withdraw);
    this.#shown.add(form);
    core.changed();
    this.#waiters.wake();
    try {
      return await Promise.race([form.result, this.#ask(form).then(() => form.result)]);
    } finally {
      withdraw();
      context.signal.removeEventListener("abort", withdraw);
      this.#shown.delete(form);
      core.changed();
    }
  }

  /** A function that fails is not asked again: the request fails, and the server is not to blame. */
  async #ask(form: PendingForm): Promise<void> {
    try {
      const result = await this.#session.options.onForm?.(form);
      if (result && form.isOpen) apply(form, result);
    } catch (cause) {
      const details = cause instanceof HostError ? cause : { cause };
      throw new RecordedError("invalid-answer", `\`onForm\` failed: ${messageOf(cause)}`, details);
    }
  }
}
