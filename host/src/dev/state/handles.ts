import { type Awaitable, HostError, isRecord } from "@extgen/sdk/internal";
import * as z from "zod/mini";
import type { Handle } from "../protocol/state.js";

/** An object as it is: `z.record` would drop a key named `__proto__`. */
export const anyObject = <Value>() => z.custom<Record<string, Value>>(isRecord, "Expected a JSON object");

/** What the page can have the host do. Each drawing of the page offers its own. */
export class Handles {
  /** A name can hold a server's text, which may be masked on its way to the page. So it gets a number. */
  readonly #ids = new Map<string, string>();
  readonly #offered = new Map<string, (input: unknown) => unknown>();
  #lastId = 0;

  /** Withdraws every offer that `draw` doesn't make again. */
  redraw<Drawing>(draw: () => Drawing): Drawing {
    this.#offered.clear();
    const drawing = draw();
    for (const [name, id] of this.#ids) if (!this.#offered.has(id)) this.#ids.delete(name);
    return drawing;
  }

  offer<Output>(name: string, run: () => Awaitable<Output>): Handle<void, Output> {
    return this.#add(name, run) as Handle<void, Output>;
  }

  offerWith<Input, Output>(
    name: string,
    shape: z.ZodMiniType<Input>,
    run: (input: Input) => Awaitable<Output>,
  ): Handle<Input, Output> {
    return this.#add(name, (input) => {
      const parsed = shape.safeParse(input);
      if (!parsed.success) throw new HostError("invalid-params", z.prettifyError(parsed.error));
      return run(parsed.data);
    }) as Handle<Input, Output>;
  }

  async perform(id: string, input: unknown): Promise<unknown> {
    const run = this.#offered.get(id);
    if (!run) throw new HostError("not-found", "That is no longer on the page.");
    return run(input);
  }

  #add(name: string, run: (input: unknown) => unknown): string {
    const id = this.#ids.get(name) ?? String(++this.#lastId);
    // Two rows may have one label.
    if (this.#offered.has(id)) return this.#add(`${name}+`, run);
    this.#ids.set(name, id);
    this.#offered.set(id, run);
    return id;
  }
}
