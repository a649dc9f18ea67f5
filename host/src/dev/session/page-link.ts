import * as z from "zod/mini";
import type { WebSocket } from "ws";
import { type FromPage, type ToPage, takenOver } from "../protocol/messages.js";
import { refusalOfMask } from "./masks.js";
import type { Redactor } from "./redactor.js";

const fromPage: z.ZodMiniType<FromPage> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("action"), id: z.number(), handle: z.string(), input: z.optional(z.unknown()) }),
  z.object({ type: z.literal("from-frame"), frame: z.string(), message: z.unknown() }),
  z.object({ type: z.literal("from-frame-script"), frame: z.string(), signal: z.unknown() }),
]);

const invalidData = 1007;

function parse(text: string): FromPage | undefined {
  try {
    return fromPage.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

interface Listener {
  onMessage(message: FromPage): void;
  onGone(): void;
}

/** The one way to the page, so that nothing gets there unmasked. A view has one App, so the newest page wins. */
export class PageLink {
  readonly #redactor: Redactor;
  readonly #listener: Listener;
  #socket: WebSocket | undefined;

  constructor(redactor: Redactor, listener: Listener) {
    this.#redactor = redactor;
    this.#listener = listener;
  }

  get isOpen(): boolean {
    return this.#socket !== undefined;
  }

  accept(socket: WebSocket): void {
    this.#drop(this.#socket, takenOver);
    this.#socket = socket;
    socket.on("close", () => this.#drop(socket));
    socket.on("error", () => this.#drop(socket));
    socket.on("message", (data: Buffer) => {
      if (socket !== this.#socket) return;
      const text = data.toString();
      const message = parse(text);
      if (!message) return this.#drop(socket, invalidData);
      const refusal = this.#redactor.findsMaskIn(text) ? refusalOfMask(message) : undefined;
      if (refusal) this.send(refusal);
      else this.#listener.onMessage(message);
    });
  }

  send(message: ToPage): void {
    this.#socket?.send(this.#redactor.json(message));
  }

  /** Sends to the page that is connected now, and never to one that has taken over since. */
  replier(): (message: ToPage) => void {
    const asker = this.#socket;
    return (message) => (asker === this.#socket ? this.send(message) : undefined);
  }

  /** For the contents of the user's own file, which an App would save back with the mask in it. */
  sendUnmasked(message: ToPage): void {
    this.#socket?.send(JSON.stringify(message));
  }

  #drop(socket: WebSocket | undefined, code?: number): void {
    if (!socket || socket !== this.#socket) return;
    this.#socket = undefined;
    socket.close(code);
    this.#listener.onGone();
  }
}
