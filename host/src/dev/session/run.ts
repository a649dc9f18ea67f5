import { type Awaitable, messageOf, type Params } from "@extgen/sdk/internal";
import { createHost } from "../../core/create-host.js";
import type { ProfileName } from "../../core/registry.js";
import type { Host } from "../../core/host.js";
import type { ServerSource } from "../../core/server-source.js";
import type { View } from "../../core/view.js";
import type { FamilyPreview, Panels, PreviewPage } from "../family.js";
import type { AppOrigins } from "../http/app-origins.js";
import type { PreviewOptions } from "../options.js";
import type { Card } from "../panels.js";
import type { AppFinding } from "../sandbox/findings.js";
import { Frame, type FrameOwner } from "../sandbox/frame.js";
import { watchFindings } from "../sandbox/host-findings.js";
import { Connection } from "./connection.js";
import { possibleKeysOf } from "./credentials.js";
import { Drafts } from "./drafts.js";
import type { Journal } from "./journal.js";
import { noteOfFinding, noteOfMessage } from "./log-notes.js";
import { MountedApp } from "./mounted-app.js";
import type { PageLink } from "./page-link.js";
import { Redactor } from "./redactor.js";
import { type Call, Timeline } from "./timeline.js";

export interface RunSetup {
  readonly profile: ProfileName;
  readonly family: FamilyPreview;
  readonly options: PreviewOptions;
  readonly theme: "light" | "dark";
  readonly origins: AppOrigins;
  readonly page: PageLink;
  readonly journal: Journal;
  readonly changed: () => void;
}

function withStderrIn(journal: Journal, server: ServerSource): ServerSource {
  if (!("command" in server)) return server;
  const onStderr = (text: string) => {
    journal.add({ level: "info", tag: "Server", title: "stderr", summary: text.trim(), detail: text });
    server.onStderr?.(text);
  };
  return { ...server, onStderr };
}

function hostFor({ profile, family, options, theme, journal }: RunSetup): Host {
  const { port, framePort, folder, readOnly, launch, development, signal, ...shared } = options;
  return createHost({
    ...shared,
    ...family.hostOptions?.(options),
    profile,
    server: withStderrIn(journal, options.server),
    hostContext: { ...options.hostContext, theme },
  });
}

/** One host, from when it is chosen until another is or the user restarts it. */
export class Run implements PreviewPage {
  readonly profile: ProfileName;
  readonly host: Host;
  readonly options: PreviewOptions;
  readonly connection: Connection;
  readonly timeline = new Timeline();
  readonly drafts = new Drafts();
  readonly panels: Panels;
  readonly #setup: RunSetup;
  readonly #keys: Redactor;
  readonly #apps = new WeakMap<View, MountedApp>();

  constructor(setup: RunSetup) {
    const { options, family, journal, changed } = setup;
    this.#setup = setup;
    this.#keys = new Redactor(possibleKeysOf(options.server));
    this.profile = setup.profile;
    this.options = options;
    this.host = hostFor(setup);
    this.panels = family.panels?.(this.host, this) ?? {};
    this.connection = new Connection(this.host, options.server, {
      load: () => this.panels.load?.(),
      changed,
      onConnected: () => this.dismissFindings(({ isOutage = false }) => isOutage),
      onLost: (summary) =>
        journal.add({
          level: "error",
          tag: "Server",
          title: "stopped",
          summary,
          detail: summary,
          isProblem: true,
        }),
    });
    this.host.subscribe((event) => {
      if (event.type === "message") journal.add(noteOfMessage(event.entry));
      if (event.type === "change") changed();
    });
    const appOf = (id: string | undefined) => this.apps.find(({ view }) => view.id === id);
    watchFindings(this.host, {
      fixFor: (refusal) => appOf(refusal.view)?.frame.hooks.fixFor?.(refusal),
      onFinding(finding, view) {
        journal.add(noteOfFinding(finding));
        appOf(view)?.frame.addFinding(finding);
      },
    });
  }

  get apps(): MountedApp[] {
    return this.host.views.map((view) => {
      const app = this.#apps.get(view) ?? new MountedApp(this.#frameFor(view));
      this.#apps.set(view, app);
      return app;
    });
  }

  get front(): View | undefined {
    return this.timeline.front;
  }

  changed(): void {
    this.#setup.changed();
  }

  /** From beneath every App. They stay among the problems. */
  dismissFindings(matches: (finding: AppFinding) => boolean): void {
    for (const { frame } of this.apps) frame.dismissFindings(matches);
  }

  /** For what the page itself shows of a server's words, which nothing computes with. */
  maskKeys(text: string): string {
    return this.#keys.text(text);
  }

  /** The launch is not awaited, since it may ask for a form that only the page can answer. */
  async start(): Promise<void> {
    await this.connection.open();
    const { launch } = this.options;
    if (launch) void this.launch(launch.tool, launch.args ?? {});
  }

  async launch(tool: string, args: Params): Promise<View | undefined> {
    return this.#track(tool, async (call) => {
      const view = await (this.panels.launch?.(tool, args) ?? this.host.launch(tool, args));
      this.timeline.removeCall(call);
      return view;
    });
  }

  async showResult(title: string, run: () => Promise<unknown>): Promise<void> {
    await this.#track(title, async (call) => {
      call.result = JSON.parse(this.#keys.json((await run()) ?? {}));
    });
  }

  async replace(old: View, mountNext: () => Awaitable<View>): Promise<View> {
    const release = this.timeline.reserve(old);
    try {
      const next = await mountNext();
      this.timeline.place(next);
      if (next !== old) await old.close();
      return next;
    } finally {
      release();
    }
  }

  async reload(app: MountedApp, { remount }: Card): Promise<void> {
    const { server } = this.host;
    if (remount) await this.replace(app.view, remount);
    else app.reload(await server.readApp(await server.requireTool(app.view.tool.name)));
    this.changed();
  }

  async reloadAll(): Promise<void> {
    await Promise.all(this.apps.map((app) => this.reload(app, this.panels.card?.(app.view) ?? {})));
  }

  close(): Promise<void> {
    this.panels.close?.();
    return this.host.close();
  }

  /** Shows a card while `work` runs. It keeps the reason for a failure. */
  async #track<T>(title: string, work: (call: Call) => Promise<T>): Promise<T | undefined> {
    const call = this.timeline.addCall(title, this.panels.thread?.());
    this.timeline.show(undefined);
    this.changed();
    try {
      return await work(call);
    } catch (error) {
      call.error = this.maskKeys(messageOf(error));
      return undefined;
    } finally {
      this.changed();
    }
  }

  #frameFor(view: View): Frame {
    const { profile, family, origins, page, journal, changed } = this.#setup;
    const owner: FrameOwner = {
      send: (message) => page.send(message),
      sendUnmasked: (message) => page.sendUnmasked(message),
      changed,
      onFinding: (finding) => journal.add(noteOfFinding(finding)),
      onNote: (tag, title, summary) => journal.add({ level: "info", tag, title, summary }),
    };
    return new Frame(view, { origins, profile, hooks: family.frame?.(view) ?? {}, owner });
  }
}
