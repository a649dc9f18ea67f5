import { type FromPage, maxLogLines, type ToPage, takenOver } from "../protocol/messages.js";
import type { Handle } from "../protocol/state.js";
import { postToFrame } from "./relay.js";
import { connection, lines, notice, pending, receiveState, showFailure } from "./store.js";

type Answer = Pick<Extract<ToPage, { type: "answer" }>, "value" | "error">;

const stopped = "The preview has stopped.";
const waiting = new Map<number, (answer: Answer) => void>();
let socket: WebSocket | undefined;
let lastId = 0;

function receive(message: ToPage): void {
  switch (message.type) {
    case "state":
      return receiveState(message.state);
    case "log":
      lines.value = [...lines.value, ...message.lines].slice(-maxLogLines);
      return;
    case "answer":
      return waiting.get(message.id)?.(message);
    case "to-frame":
    case "to-frame-script":
      return postToFrame(message);
    case "bare":
      return;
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
export async function ask<Input, Output>(
  handle: Handle<Input, Output>,
  input: NoInfer<Input>,
): Promise<Output> {
  if (connection.peek() !== "open") throw new Error(stopped);
  const id = ++lastId;
  send({ type: "action", id, handle, input });
  const { value, error } = await new Promise<Answer>((resolve) => waiting.set(id, resolve));
  waiting.delete(id);
  if (error !== undefined) throw new Error(error);
  return value as Output;
}

/** For the page's own upkeep, whose failure only means that its subject has just gone. */
export function tell<Input>(handle: Handle<Input, unknown>, input: NoInfer<Input>): void {
  ask(handle, input).catch(() => {});
}

/** As `ask`, for what the user does. A repeat is dropped while the first waits, and a failure is a notice. */
export function act<Input, Output>(
  handle: Handle<Input, Output>,
  input: NoInfer<Input>,
  then?: (output: Output) => void,
): void {
  const action = { handle, input: JSON.stringify(input) };
  if (pending.peek().some((other) => other.handle === handle && other.input === action.input)) return;
  notice.value = undefined;
  pending.value = [...pending.peek(), action];
  ask(handle, input)
    .finally(() => (pending.value = pending.peek().filter((other) => other !== action)))
    .then(then, ({ message }: Error) => showFailure(message));
}
