import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { messageOf } from "../runtime/errors.js";
import { ServerError } from "./errors.js";
import { KeyCounter } from "./key-counter.js";

/** What came of a step. A value is serialised at once, so that the handler's changes to it aren't kept. */
export type StepRecord = { value: Uint8Array } | { failure: string };

/** The step that the running code is inside. */
const current = new AsyncLocalStorage<{ log: StepLog; key: string }>();

function recordOf(key: string, value: unknown): StepRecord {
  try {
    return { value: serialize(value) };
  } catch (cause) {
    const message = `The step ${JSON.stringify(key)} ran, but its result can't be kept. Return plain data.`;
    throw new ServerError("invalid-result", message, { cause });
  }
}

/** The steps of one call, each of which runs once however often the handler does. */
export class StepLog {
  readonly done: Map<string, StepRecord>;
  /** By key. These promises never reject. */
  readonly running = new Map<string, Promise<unknown>>();
  readonly #keys = new KeyCounter();
  #callId: string | undefined;

  constructor(callId?: string, done: Iterable<[string, StepRecord]> = []) {
    this.#callId = callId;
    this.done = new Map(done);
  }

  get callId(): string {
    return (this.#callId ??= randomUUID());
  }

  /** Whether the call's id or a step has been handed out, so that a later run must find it again. */
  get isUsed(): boolean {
    return this.#callId !== undefined;
  }

  /** The key of the unfinished step that the running code is inside, if any. */
  get enclosing(): string | undefined {
    const step = current.getStore();
    return step?.log === this && !this.done.has(step.key) ? step.key : undefined;
  }

  async once<T>(name: string, step: (stepId: string) => T): Promise<Awaited<T>> {
    // A later run skips a step with the steps inside it, so these are counted apart.
    const key = this.#keys.claim(this.enclosing === undefined ? name : `${this.enclosing}/${name}`);
    const earlier = this.done.get(key);
    if (earlier && "failure" in earlier) throw new ServerError("step-failed", earlier.failure);
    if (earlier) return deserialize(earlier.value);
    const outcome = this.#run(key, step);
    const forget = () => this.running.delete(key);
    this.running.set(key, outcome.then(forget, forget));
    return await outcome;
  }

  async #run<T>(key: string, step: (stepId: string) => T): Promise<Awaited<T>> {
    try {
      const value = await current.run({ log: this, key }, step, `${this.callId}/${key}`);
      this.done.set(key, recordOf(key, value));
      return value;
    } catch (error) {
      // It may have had its effect before it failed.
      this.done.set(key, { failure: messageOf(error) });
      throw error;
    }
  }
}
