import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { type Directives, policyOf } from "../../core/csp.js";
import { profileOf } from "../../core/registry.js";
import type { View } from "../../core/view.js";
import type { AppOrigins } from "../http/app-origins.js";
import { newSecret } from "../http/gate.js";
import type { FromFrame, ShownFrame, Signal, ToFrame } from "../protocol/frame.js";
import { preludeFor } from "./document.js";
import { type AppFinding, byCause, keyOfFinding } from "./findings.js";
import * as findings from "./frame-findings.js";
import { FrameTools } from "./frame-tools.js";
import { Handshake } from "./handshake.js";
import type { FrameHooks } from "./hooks.js";
import { withSamples } from "./policy.js";
import { signalShape } from "./signals.js";

/** The page that holds a frame. */
export interface FrameOwner {
  send(message: ToFrame): void;
  sendUnmasked(message: ToFrame): void;
  /** The handshake or the findings are different. */
  changed(): void;
  onFinding?(finding: AppFinding): void;
  /** Something that is worth a line in a log, and is no problem. */
  onNote?(tag: string, title: string, summary: string): void;
}

export interface FrameSetup {
  readonly origins: AppOrigins;
  readonly profile: string;
  readonly hooks: FrameHooks;
  readonly owner: FrameOwner;
}

export interface FrameRequest {
  readonly url: string;
  /** What runs in the frame before the App. */
  readonly script: string;
}

export interface FrameDocument {
  readonly html: string;
  readonly policy: string;
  /** The only one that may serve it. */
  readonly port: number;
}

const maxFindings = 50;

/** A view's end of the frame that shows it. Each document that loads there is a new App to the view. */
export class Frame {
  readonly view: View;
  readonly shown: ShownFrame;
  readonly hooks: FrameHooks;
  handshake = new Handshake();
  /** When its document last started, in epoch milliseconds. */
  loadedAt: number | undefined;
  readonly #owner: FrameOwner;
  readonly #findings = new Map<string, AppFinding>();
  #document: findings.LoadedDocument;
  #transport: Transport | undefined;
  #tools: FrameTools | undefined;
  #loads = 0;

  constructor(view: View, { origins, profile, hooks, owner }: FrameSetup) {
    const { uri, contentSecurityPolicy: policy } = view.resource;
    const key = newSecret();
    this.view = view;
    this.hooks = hooks;
    this.shown = { key, port: origins.portOf(uri), sandbox: profileOf(profile).frame.sandbox.join(" ") };
    this.#owner = owner;
    this.#document = { url: "", uri, policy, inserted: 0 };
  }

  /** What has gone wrong since the App last loaded, the likeliest cause first. */
  get findings(): AppFinding[] {
    return byCause(this.#findings.values());
  }

  /** How many documents have started in it. */
  get loads(): number {
    return this.#loads;
  }

  /** What the frame loads: the App's document behind the frame script, under a policy of these directives. */
  documentOf(own: string, directives: Directives, { url, script }: FrameRequest): FrameDocument {
    const { sandbox, port } = this.shown;
    const html = own.replace(/^\uFEFF/, "");
    const prelude = preludeFor(html, script, { sandbox, modelContext: this.hooks.pageTools !== undefined });
    this.#document = { ...this.#document, url, policy: policyOf(directives), inserted: prelude.length };
    return { html: prelude + html, policy: `sandbox ${sandbox}; ${policyOf(withSamples(directives))}`, port };
  }

  receive(incoming: FromFrame): void {
    if (incoming.type === "from-frame-script") {
      const { data: signal } = signalShape.safeParse(incoming.signal);
      return signal && this.#act(signal);
    }
    // A host that has given up on the App answers nothing.
    if (!this.#transport) return;
    this.#report(this.handshake.fromApp(incoming.message));
    // The bridge answers and records whatever is not JSON-RPC.
    this.#transport.onmessage?.(incoming.message as JSONRPCMessage);
  }

  addFinding(finding: AppFinding): void {
    const key = keyOfFinding(finding);
    const known = this.#findings.get(key);
    const isNews = known ? finding.severity === "error" && known.severity !== "error" : true;
    if (!isNews || this.#findings.size >= maxFindings) return;
    this.#findings.set(key, finding);
    this.#owner.changed();
  }

  dismissFindings(matches: (finding: AppFinding) => boolean = () => true): void {
    for (const [key, finding] of this.#findings) if (matches(finding)) this.#findings.delete(key);
    this.#owner.changed();
  }

  disconnect(): void {
    this.loadedAt = undefined;
    void this.#transport?.close();
  }

  #act(signal: Signal): void {
    switch (signal.type) {
      case "hello":
        return this.#connect();
      case "click":
      case "scripted-click":
        return this.#click(signal.type === "click");
      case "blur":
        return this.hooks.onBlur?.();
      case "csp":
        return findings.isEvalProbe(signal)
          ? this.#owner.onNote?.("CSP", "script-src", "A library tested whether it may use eval. It may not.")
          : this.#report(findings.blockedLoad(signal, this.#document, this.hooks));
      case "load-failed":
        return this.#report(findings.failedLoad(signal, this.#document));
      case "script-error":
        return this.#report(findings.uncaughtError(signal, this.#document));
      case "form-blocked":
        return this.#report(findings.blockedForm);
      case "register-tool":
        return this.#tools?.register(signal);
      case "withdraw-tool":
        return this.#tools?.withdraw(signal.id);
      case "tool-answer":
        return this.#tools?.answer(signal);
      case "escape":
        // The page acts on this itself.
        return;
    }
  }

  #click(trusted: boolean): void {
    this.view.click({ trusted });
    const effect = this.hooks.onClick?.(trusted);
    if (effect) this.#owner.onNote?.("Click", trusted ? "trusted" : "scripted", effect);
  }

  #report(finding: AppFinding | undefined): void {
    if (!finding) return;
    this.addFinding(finding);
    this.#owner.onFinding?.(finding);
  }

  #connect(): void {
    const { view, hooks } = this;
    const frame = this.shown.key;
    this.disconnect();
    const tools =
      hooks.pageTools &&
      new FrameTools(hooks.pageTools, (order) => this.#owner.send({ type: "to-frame-script", frame, order }));
    const transport: Transport = {
      start: async () => {},
      send: async (message) => {
        if (this.#transport === transport) this.#send(message);
      },
      close: async () => {
        if (this.#transport !== transport) return;
        this.#transport = this.#tools = undefined;
        tools?.close();
        hooks.onBlur?.();
        transport.onclose?.();
      },
    };
    this.#transport = transport;
    this.#tools = tools;
    this.handshake = new Handshake();
    this.loadedAt = Date.now();
    if (this.#loads++ > 0) this.#findings.clear();
    this.#owner.changed();
    // It fails only for a view that has just closed, whose frame is about to go.
    view.attach(transport).catch(() => {});
  }

  #send(message: JSONRPCMessage): void {
    this.#report(this.handshake.toApp(message));
    const isUserData = "result" in message && this.hooks.isUserData?.(message.result);
    this.#owner[isUserData ? "sendUnmasked" : "send"]({ type: "to-frame", frame: this.shown.key, message });
  }
}
