import { valueAt } from "@extgen/sdk/internal";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { ChatGPTView } from "../../chatgpt/chatgpt-view.js";
import type { View } from "../../core/view.js";
import { OpenWorkView } from "../../openwork/openwork-view.js";
import { newSecret } from "../http/gate.js";
import { type FrameFeatures, framePath, type Signal } from "../protocol/frame.js";
import { cspNote, errorNote, evalNote, formBlockedNote, signalShape } from "./frame-signals.js";
import { FrameTools } from "./frame-tools.js";
import type { Journal, Note } from "./journal.js";
import type { PageLink } from "./page-link.js";

export interface Outlets {
  readonly page: PageLink;
  readonly journal: Journal;
  readonly changed: () => void;
}

/** Whether a result is just the contents of the view's file, as the host gives them. */
function isOpenedFile(view: View, { contents, ...rest }: Record<string, unknown>): boolean {
  const uri = view instanceof ChatGPTView ? view.file?.uri : undefined;
  const [item, ...others] = Array.isArray(contents) ? contents : [];
  return (
    uri !== undefined && valueAt(item, ["uri"]) === uri && others.length + Object.keys(rest).length === 0
  );
}

/** A view's end of the frame that shows it. Each document that loads there is a new App to the view. */
export class Frame {
  readonly view: View;
  readonly address = framePath + newSecret();
  readonly features: FrameFeatures;
  readonly #outlets: Outlets;
  #problem: { summary: string; isBlockedScript: boolean } | undefined;
  #transport: Transport | undefined;
  #tools: FrameTools | undefined;

  constructor(view: View, outlets: Outlets) {
    this.view = view;
    this.#outlets = outlets;
    this.features = {
      sandbox: view instanceof OpenWorkView ? "allow-scripts" : "allow-scripts allow-forms",
      modelContext: view instanceof ChatGPTView && view.documentModelContext !== undefined,
    };
  }

  /** The likeliest reason for a blank App. */
  get problem(): string | undefined {
    return this.#problem?.summary;
  }

  /** The bridge answers and records whatever is not JSON-RPC. */
  receive(message: unknown): void {
    this.#transport?.onmessage?.(message as JSONRPCMessage);
  }

  receiveSignal(data: unknown): void {
    const { data: signal } = signalShape.safeParse(data);
    if (signal) this.#act(signal);
  }

  disconnect(): void {
    void this.#transport?.close();
  }

  #act(signal: Signal): void {
    const { view } = this;
    switch (signal.type) {
      case "hello":
        return this.#connect();
      case "click":
      case "scripted-click":
        return this.#click(signal.type === "click");
      case "blur":
        return view instanceof OpenWorkView ? view.blur() : undefined;
      case "csp":
        if (signal.blocked === "eval") return void this.#outlets.journal.add(evalNote);
        return this.#report(
          cspNote(signal, view.resource.contentSecurityPolicy),
          signal.directive.startsWith("script-src"),
        );
      case "script-error":
        return this.#report(errorNote(signal));
      case "form-blocked":
        return this.#report(formBlockedNote);
      case "register-tool":
        return this.#tools?.register(signal);
      case "withdraw-tool":
        return this.#tools?.withdraw(signal.id);
      case "tool-answer":
        return this.#tools?.answer(signal);
    }
  }

  #click(trusted: boolean): void {
    this.view.click({ trusted });
    if (!(this.view instanceof OpenWorkView && this.view.lease)) return;
    const [title, summary] = trusted
      ? ["trusted", "Approves one tool call."]
      : ["scripted", "Approves nothing."];
    this.#outlets.journal.add({ level: "info", tag: "Click", title, summary });
  }

  /** A browser reports a blocked script only after the errors that its absence caused. */
  #report(note: Note, isBlockedScript = false): void {
    const { summary } = this.#outlets.journal.add(note);
    if (!this.#problem || (isBlockedScript && !this.#problem.isBlockedScript))
      this.#problem = { summary, isBlockedScript };
    this.#outlets.changed();
  }

  #connect(): void {
    const { view, address: frame } = this;
    const { page, changed } = this.#outlets;
    this.disconnect();
    const registry = view instanceof ChatGPTView ? view.documentModelContext : undefined;
    const tools =
      registry && new FrameTools(registry, (order) => page.send({ type: "to-frame-script", frame, order }));
    const transport: Transport = {
      start: async () => {},
      send: async (message) => {
        if (this.#transport === transport) this.#send(message);
      },
      close: async () => {
        if (this.#transport !== transport) return;
        this.#transport = this.#tools = undefined;
        tools?.close();
        if (view instanceof OpenWorkView) view.blur();
        transport.onclose?.();
      },
    };
    this.#transport = transport;
    this.#tools = tools;
    this.#problem = undefined;
    changed();
    // It fails only for a view that has just closed, whose frame is about to go.
    view.attach(transport).catch(() => {});
  }

  #send(message: JSONRPCMessage): void {
    const { page } = this.#outlets;
    const isOwnFile = "result" in message && isOpenedFile(this.view, message.result);
    page[isOwnFile ? "sendUnmasked" : "send"]({ type: "to-frame", frame: this.address, message });
  }
}
