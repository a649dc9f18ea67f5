import type { Transport } from "@modelcontextprotocol/client";
import { soon } from "./waiting.js";

/**
 * In a frame, the code after `await app.connect()` runs before the host's next message arrives. In one
 * process that message would win, and be lost. So what follows the handshake is held for a moment.
 */
export class MessageHold {
  #held: (() => void)[] | undefined;
  #cancelTimer: (() => void) | undefined;

  wrap(transport: Transport): void {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      const held = this.#held;
      if (!held) return send(message, options);
      return new Promise((resolve) => held.push(() => resolve(send(message, options))));
    };
  }

  /** Holds messages until `end`, or the next task at the latest. */
  begin(): void {
    if (this.#held) return;
    this.#held = [];
    this.#cancelTimer = soon(() => this.end());
  }

  /** Sends what was held, in order. */
  end(): void {
    const held = this.#held;
    if (!held) return;
    this.#held = undefined;
    this.#cancelTimer?.();
    for (const resume of held) resume();
  }
}
