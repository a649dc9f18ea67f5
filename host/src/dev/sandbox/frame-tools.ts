import { HostError, messageOf } from "@extgen/sdk/internal";
import { within } from "../../core/waiting.js";
import type { Order, SignalOf } from "../protocol/frame.js";
import type { PageTool, PageToolRegistry } from "./hooks.js";

const answerMs = 30_000;

/** Puts the WebMCP tools of one document into its view's registry. */
export class FrameTools {
  readonly #registry: PageToolRegistry;
  readonly #order: (order: Order) => void;
  readonly #registrations = new Map<number, AbortController>();
  readonly #calls = new Map<number, (answer: Pick<SignalOf<"tool-answer">, "result" | "error">) => void>();
  #lastCall = 0;

  constructor(registry: PageToolRegistry, order: (order: Order) => void) {
    this.#registry = registry;
    this.#order = order;
  }

  register({ id, tool }: SignalOf<"register-tool">): void {
    const registration = new AbortController();
    const described = Object(tool);
    const execute: PageTool["execute"] = (input) => this.#call(id, input);
    try {
      this.#registry.registerTool({ ...described, execute: described.execute && execute }, registration);
      this.#registrations.set(id, registration);
      this.#order({ type: "tool-registered", id });
    } catch (error) {
      const name = error instanceof Error ? error.name : "Error";
      this.#order({ type: "tool-registered", id, error: { name, message: messageOf(error) } });
    }
  }

  withdraw(id: number): void {
    this.#registrations.get(id)?.abort();
    this.#registrations.delete(id);
  }

  answer(answer: SignalOf<"tool-answer">): void {
    this.#calls.get(answer.call)?.(answer);
  }

  close(): void {
    for (const id of this.#registrations.keys()) this.withdraw(id);
    for (const settle of this.#calls.values()) settle({ error: "The App closed before it answered." });
  }

  async #call(id: number, input: unknown): Promise<unknown> {
    const call = ++this.#lastCall;
    const answered = new Promise<Pick<SignalOf<"tool-answer">, "result" | "error">>((resolve) =>
      this.#calls.set(call, resolve),
    );
    this.#order({ type: "call-tool", id, call, input });
    const inTime = await within(answerMs, answered);
    this.#calls.delete(call);
    if (!inTime) throw new HostError("timeout", "The App's tool did not answer in time.");
    const { result, error } = await answered;
    if (error !== undefined) throw new HostError("tool-failed", error);
    return result;
  }
}
