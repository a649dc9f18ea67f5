import { valueAt } from "@extgen/sdk/internal";
import type { WebSocket } from "ws";
import type { Host } from "../core/host.js";
import type { ServerSource } from "../core/server-source.js";
import { Secrets } from "../core/secrets.js";
import type { View } from "../core/view.js";
import { Waiters } from "../core/waiting.js";
import type { FamilyPreview } from "./family.js";
import { openSite, type Site } from "./http/site.js";
import { loadFamilyPreview } from "./load-family.js";
import { type ToFrame, usualHeight } from "./protocol/frame.js";
import { type AppFinding, byCause } from "./sandbox/findings.js";
import { Frame } from "./sandbox/frame.js";
import type { HandshakeState } from "./sandbox/handshake.js";
import { watchFindings } from "./sandbox/host-findings.js";
import { credentialsOf } from "./session/credentials.js";
import { PageLink } from "./session/page-link.js";
import { Redactor } from "./session/redactor.js";

export type { AppFinding, HandshakeState };

export interface ShowOptions {
  /** The App gets no input and no result, since its tool was not really called. */
  readonly withoutResult?: boolean;
}

const isOfCall = (outgoing: ToFrame): boolean =>
  String(valueAt(outgoing, ["message", "method"])).startsWith("ui/notifications/tool-");

/** One App alone on a page, in the sandbox that the preview would give it. */
export class BareFrame {
  readonly url: string;
  readonly frame: Frame;
  readonly #page: PageLink;
  readonly #activity = new Waiters();
  readonly #stops: (() => void)[];
  #isClosed = false;

  constructor(host: Host, view: View, family: FamilyPreview, { site, redactor, withoutResult }: BareSetup) {
    const hooks = family.frame?.(view) ?? {};
    const page = new PageLink(redactor, {
      onMessage: (message) => {
        if (message.type !== "action") this.frame.receive(message);
        this.#activity.wake();
      },
      onGone: () => this.frame.disconnect(),
    });
    const owner = {
      send: (message: ToFrame) => (withoutResult && isOfCall(message) ? undefined : page.send(message)),
      sendUnmasked: (message: ToFrame) => page.sendUnmasked(message),
      changed: () => this.#activity.wake(),
    };
    this.#page = page;
    this.frame = new Frame(view, { origins: site.origins, profile: host.profile, hooks, owner });
    this.url = `${site.gate.url}?frame=${this.frame.shown.key}`;
    this.#stops = [
      host.subscribe((event) => {
        if (event.type === "change" && event.view === view.id) this.#draw();
        if (event.type === "message" && event.entry.view === view.id) this.#activity.wake();
      }),
      watchFindings(host, {
        fixFor: (refusal) => hooks.fixFor?.(refusal),
        onFinding: (finding, id) => (id === view.id ? this.frame.addFinding(finding) : undefined),
      }),
    ];
  }

  get handshake(): HandshakeState {
    return this.frame.handshake.state;
  }

  /** The likeliest cause first. A handshake that has not ended yet is one of them. */
  get findings(): AppFinding[] {
    const { findings, handshake } = this.frame;
    return byCause([...findings, ...(handshake.silence ? [handshake.silence] : [])]);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Resolves once the handshake has ended and the App has been quiet for `quietMs`, or else after `limitMs`. */
  async settled(limitMs: number, quietMs = 300): Promise<void> {
    const deadline = performance.now() + limitMs;
    for (let left = limitMs; left > 0 && !this.#isClosed; left = deadline - performance.now()) {
      const wasActive = await this.#activity.wait(Math.min(quietMs, left));
      if (!wasActive && !this.frame.handshake.silence) return;
    }
  }

  serve(socket: WebSocket): void {
    this.#page.accept(socket);
    this.#draw();
  }

  /** The view stays open. */
  close(): void {
    this.#isClosed = true;
    for (const stop of this.#stops) stop();
    this.frame.disconnect();
  }

  #draw(): void {
    const { shown, view } = this.frame;
    const height = view.displayMode === "inline" ? (view.height ?? usualHeight) : undefined;
    const theme = view.context.theme ?? "light";
    this.#page.send({ type: "bare", frame: shown, title: view.title, height, theme });
  }
}

interface BareSetup extends ShowOptions {
  readonly site: Site;
  readonly redactor: Redactor;
}

export interface FrameSite {
  /** Open the result's `url` in a browser. */
  show(host: Host, view: View, options?: ShowOptions): Promise<BareFrame>;
  close(): Promise<void>;
}

/** Serves bare pages on loopback. With `server`, its credentials are masked as in the preview. */
export async function serveFrames(server?: ServerSource): Promise<FrameSite> {
  const redactor = new Redactor(server ? credentialsOf(server) : new Secrets({ command: "" }));
  let open: BareFrame[] = [];
  const find = (key: string | null) =>
    open.find(({ frame, isClosed }) => !isClosed && frame.shown.key === key);
  const site = await openSite({
    page: "bare",
    async frameAt(key, request) {
      const frame = find(key)?.frame;
      if (!frame) return undefined;
      const { html, directives } = frame.view.resource;
      return redactor.document(frame.documentOf(html, directives, request));
    },
    onSocket(socket, query) {
      const bare = find(query.get("frame"));
      if (bare) bare.serve(socket);
      else socket.terminate();
    },
  });
  return {
    async show(host, view, options) {
      const family = await loadFamilyPreview(host.profile);
      const bare = new BareFrame(host, view, family, { ...options, site, redactor });
      open = [...open.filter(({ isClosed }) => !isClosed), bare];
      return bare;
    },
    close() {
      for (const bare of open) bare.close();
      return site.close();
    },
  };
}
