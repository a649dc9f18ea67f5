import { KeyedQueue, messageOf } from "@extgen/sdk/internal";
import type { WebSocket } from "ws";
import { folderFiles } from "../../chatgpt/files/folder-files.js";
import { type ProfileName, profileTitle } from "../../core/create-host.js";
import { Secrets } from "../../core/secrets.js";
import { kindOf } from "../../core/server-source.js";
import { perform } from "../actions/index.js";
import type { PreviewOptions } from "../options.js";
import { type FrameFeatures, framePath } from "../protocol/frame.js";
import type { FromPage } from "../protocol/messages.js";
import type { Catalogue } from "../protocol/state.js";
import { pageState } from "../state/page-state.js";
import { credentialsOf } from "./credentials.js";
import type { Frame } from "./frame.js";
import { Journal } from "./journal.js";
import { maskedNote } from "./masks.js";
import { PageLink } from "./page-link.js";
import { Redactor } from "./redactor.js";
import { Run } from "./run.js";

/** Changes within this time reach the page as one. */
const batchMs = 15;

/** The host runs here, in Node, with the server's headers and the folder. The page only draws it. */
export class Workbench {
  readonly journal: Journal;
  readonly #options: PreviewOptions;
  readonly #redactor: Redactor;
  readonly #page: PageLink;
  readonly #queue = new KeyedQueue();
  #run: Run;
  #runCount = 0;
  #theme: "light" | "dark" = "light";
  #sent = { line: 0, state: false };
  #sentCatalogue: Catalogue | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(options: PreviewOptions) {
    kindOf(options.server);
    this.#options = options;
    // The log is only read, so it hides every value. The page and the Apps compute with what they get.
    this.journal = new Journal(new Redactor(new Secrets(options.server)), () => this.#schedule());
    this.#redactor = new Redactor(credentialsOf(options.server), () => this.journal.add(maskedNote));
    this.#page = new PageLink(this.#redactor, {
      onMessage: (message) => this.#receive(message),
      onGone: () => this.#run.frames.forEach((frame) => frame.disconnect()),
    });
    this.#run = this.#newRun(options.profile ?? "chatgpt-desktop");
  }

  get run(): Run {
    return this.#run;
  }

  async start(): Promise<void> {
    // The first host may have no use for the folder, but a later one does.
    if (this.#options.folder !== undefined) await folderFiles(this.#options.folder).list();
    await this.#run.start();
  }

  serve(socket: WebSocket): void {
    this.#page.accept(socket);
    this.#sent = { line: 0, state: false };
    this.#sentCatalogue = undefined;
    this.#flush();
  }

  frameAt(key: string): { html: string; policy: string; features: FrameFeatures } | undefined {
    const frame = this.#frameAt(framePath + key);
    if (!frame) return undefined;
    const { html, contentSecurityPolicy } = frame.view.resource;
    const [masked, policy] = [this.#redactor.text(html), this.#redactor.text(contentSecurityPolicy)];
    return { html: masked, policy, features: frame.features };
  }

  /** The old host closes first, as its server may hold a port or a lock that the new one needs. */
  async restart(profile: ProfileName): Promise<void> {
    const run = await this.#queue.run("restart", async () => {
      await this.#run.close();
      return this.#closed ? undefined : (this.#run = this.#newRun(profile));
    });
    // The page shows a failure in place of the host.
    await run?.start().catch(() => {});
  }

  async setTheme(theme: "light" | "dark"): Promise<void> {
    if (theme === this.#theme) return;
    this.#theme = theme;
    await this.#run.host.updateContext({ theme });
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#run.close();
  }

  #newRun(profile: ProfileName): Run {
    const changed = () => {
      this.#sent.state = false;
      this.#schedule();
    };
    const run = new Run(profile, this.#options, this.#theme, {
      page: this.#page,
      journal: this.journal,
      changed,
    });
    this.#runCount++;
    this.journal.add({ level: "info", tag: "Host", title: profileTitle(profile), summary: "Started." });
    changed();
    return run;
  }

  #frameAt(address: string): Frame | undefined {
    return this.#run.frames.find((frame) => frame.address === address);
  }

  #receive(message: FromPage): void {
    switch (message.type) {
      case "action":
        return void this.#answer(message);
      case "from-frame":
        return this.#frameAt(message.frame)?.receive(message.message);
      case "from-frame-script":
        return this.#frameAt(message.frame)?.receiveSignal(message.signal);
    }
  }

  async #answer({ id, name, input }: Extract<FromPage, { type: "action" }>): Promise<void> {
    const reply = this.#page.replier();
    const outcome = await perform(this, name, input).then(
      (value) => ({ value }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    // So that the page knows the state that an answer speaks of.
    this.#sent.state = false;
    this.#flush();
    reply({ type: "answer", id, ...outcome });
  }

  #schedule(): void {
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#flush(), batchMs);
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#page.isOpen) return;
    const lines = this.journal.after(this.#sent.line);
    if (lines.length > 0) this.#page.send({ type: "log", lines });
    if (!this.#sent.state) this.#sendState();
    this.#sent = { line: lines.at(-1)?.id ?? this.#sent.line, state: true };
  }

  #sendState(): void {
    const state = pageState(this.#run, this.#runCount);
    const sameCatalogue = state.catalogue !== undefined && state.catalogue === this.#sentCatalogue;
    this.#sentCatalogue = state.catalogue;
    this.#page.send({
      type: "state",
      state: sameCatalogue ? { ...state, catalogue: undefined } : state,
      sameCatalogue,
    });
  }
}
