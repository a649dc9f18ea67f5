import type { ActionName, InputOf, OutputOf } from "../actions/index.js";
import { type FromPage, maxLogLines, type ToPage, takenOver } from "../protocol/messages.js";
import { connection, lines, notice, pending, receiveState, state } from "./store.js";

type Answer = Pick<Extract<ToPage, { type: "answer" }>, "value" | "error">;

const stopped = "The preview has stopped.";
const waiting = new Map<number, (answer: Answer) => void>();
let socket: WebSocket | undefined;
let lastId = 0;

/** The frames on the page, by address. */
export const frameWindows = new Map<string, Window>();

function receive(message: ToPage): void {
  switch (message.type) {
    case "state":
      return receiveState(
        message.sameCatalogue ? { ...message.state, catalogue: state.value?.catalogue } : message.state,
      );
    case "log":
      lines.value = [...lines.value, ...message.lines].slice(-maxLogLines);
      return;
    case "answer":
      return waiting.get(message.id)?.(message);
    // A sandboxed frame has no origin to name.
    case "to-frame":
      return frameWindows.get(message.frame)?.postMessage(message.message, "*");
    case "to-frame-script":
      return frameWindows.get(message.frame)?.postMessage({ order: message.order }, "*");
  }
}

export function connect(): void {
  socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
  socket.addEventListener("open", () => (connection.value = "open"));
  socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
  socket.addEventListener("close", ({ code }) => {
    connection.value = code === takenOver ? "taken-over" : "closed";
    for (const settle of waiting.values()) settle({ error: stopped });
  });
}

export function send(message: FromPage): void {
  if (connection.peek() === "open") socket?.send(JSON.stringify(message));
}

/** Has the host do something. Rejects with the host's reason. */
export async function ask<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  if (connection.peek() !== "open") throw new Error(stopped);
  const id = ++lastId;
  send({ type: "action", id, name, input });
  pending.value = pending.peek() + 1;
  const { value, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  pending.value--;
  if (error !== undefined) throw new Error(error);
  return value as OutputOf<Name>;
}

/** As `ask`, for an action whose failure has no better place than the page's notice. */
export function act<Name extends ActionName>(
  name: Name,
  input: InputOf<Name>,
  then?: (output: OutputOf<Name>) => void,
): void {
  notice.value = undefined;
  ask(name, input).then(then, ({ message }: Error) => {
    notice.value = { text: message, failed: true };
  });
}
