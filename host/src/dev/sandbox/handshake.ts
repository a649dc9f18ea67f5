import { valueAt } from "@extgen/sdk/internal";
import { INITIALIZE_METHOD, INITIALIZED_METHOD } from "@modelcontextprotocol/ext-apps/app-bridge";
import { readable } from "../../core/official-issues.js";
import type { AppFinding } from "./findings.js";

/** `unfinished`: the host has answered `ui/initialize`, and the App has not said that it is ready. */
export type HandshakeState = "none" | "invalid" | "unfinished" | "done";

const failure = (message: string, fix: string): AppFinding => ({
  rule: "handshake",
  severity: "error",
  subject: INITIALIZE_METHOD,
  message,
  fix,
});

const silences = {
  none: failure(
    "The App has not sent ui/initialize, so it gets no input.",
    "Call connect() when the page loads.",
  ),
  unfinished: failure(
    "The host answered ui/initialize, but the App has not sent ui/notifications/initialized, so it gets no input.",
    "If its connect() rejected, that error has the reason. An App with no library must send the notification itself.",
  ),
};

/** Follows the handshake of one document, from the messages that pass its frame. */
export class Handshake {
  state: HandshakeState = "none";
  #requestId: unknown;

  /** What to say once the App has had its time. */
  get silence(): AppFinding | undefined {
    return this.state === "none" || this.state === "unfinished" ? silences[this.state] : undefined;
  }

  /** Returns what is wrong with the message, if it is a handshake that the host can't answer. */
  fromApp(message: unknown): AppFinding | undefined {
    if (this.state === "done") return undefined;
    if (typeof message === "string" && message.includes(INITIALIZE_METHOD))
      return this.#refuse("it is a string, and must be posted as an object");
    const method = valueAt(message, ["method"]);
    if (method === INITIALIZED_METHOD && this.state === "unfinished") this.state = "done";
    if (method !== INITIALIZE_METHOD) return undefined;
    this.#requestId = valueAt(message, ["id"]);
    if (valueAt(message, ["jsonrpc"]) !== "2.0") return this.#refuse('it lacks jsonrpc: "2.0"');
    if (this.#requestId === undefined) return this.#refuse("it has no id");
    this.state = "unfinished";
    return undefined;
  }

  /** Returns what was wrong with the handshake, if the message refuses it. */
  toApp(message: object): AppFinding | undefined {
    const reason = valueAt(message, ["error", "message"]);
    const isAnswer = this.state === "unfinished" && valueAt(message, ["id"]) === this.#requestId;
    return isAnswer && typeof reason === "string" ? this.#refuse(readable(reason)) : undefined;
  }

  #refuse(reason: string): AppFinding {
    this.state = "invalid";
    return failure(
      `The App's ui/initialize is not valid: ${reason.replace(/\.$/, "")}.`,
      "Send a JSON-RPC request whose params have appInfo (a name and a version), appCapabilities and protocolVersion.",
    );
  }
}
