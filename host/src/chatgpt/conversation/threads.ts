import { HostError } from "@extgen/sdk/internal";
import type { HostCore } from "../../core/host-core.js";
import { Thread } from "./thread.js";

const maxThreads = 1000;

/** A host's threads. It starts with one. */
export class Threads {
  readonly #core: HostCore;
  readonly #all = new Map<string, Thread>();
  #active: Thread;

  constructor(core: HostCore) {
    this.#core = core;
    this.#active = this.start();
  }

  get active(): Thread {
    return this.#active;
  }

  get all(): Thread[] {
    return [...this.#all.values()];
  }

  /** A new thread, which becomes the active one. */
  start(): Thread {
    if (this.#all.size >= maxThreads) {
      throw new HostError("too-many-threads", `A host holds at most ${maxThreads} threads.`);
    }
    const thread = new Thread(this.#core);
    this.#all.set(thread.id, thread);
    return this.switchTo(thread.id);
  }

  switchTo(id: string): Thread {
    const thread = this.#all.get(id);
    if (!thread) throw new HostError("not-found", `There is no thread ${JSON.stringify(id)}.`);
    this.#active = thread;
    this.#core.changed();
    return thread;
  }
}
