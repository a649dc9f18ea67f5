import { closedError, KeyedQueue, messageOf } from "@extgen/sdk/internal";
import type { WebSocket } from "ws";
import * as z from "zod/mini";
import { asReferenceHost } from "../../core/frame-policy.js";
import { type ProfileName, profiles, profileTitle } from "../../core/registry.js";
import { Secrets } from "../../core/secrets.js";
import type { AppOrigins } from "../http/app-origins.js";
import { loadFamilyPreview } from "../load-family.js";
import type { PreviewOptions } from "../options.js";
import type { FromPage } from "../protocol/messages.js";
import type { Actions, PageState } from "../protocol/state.js";
import type { FrameDocument, FrameRequest } from "../sandbox/frame.js";
import { withDevelopmentServer } from "../sandbox/policy.js";
import { Handles } from "../state/handles.js";
import { hostState } from "../state/page-state.js";
import { credentialsOf } from "./credentials.js";
import { Journal } from "./journal.js";
import { maskedNote } from "./masks.js";
import { PageFeed } from "./page-feed.js";
import { PageLink } from "./page-link.js";
import { Redactor } from "./redactor.js";
import { Run } from "./run.js";

/** Some things change with no event: a lease runs out, an App stays silent, a server stops. */
const tickMs = 1000;

/** The host runs here, in Node, with the server's headers and the folder. The page only draws it. */
export class Workbench {
  readonly #options: PreviewOptions;
  readonly #origins: AppOrigins;
  readonly #journal: Journal;
  readonly #redactor: Redactor;
  readonly #page: PageLink;
  readonly #feed: PageFeed;
  readonly #handles = new Handles();
  readonly #queue = new KeyedQueue();
  readonly #ticker = setInterval(() => this.#tick(), tickMs);
  #run: Run | undefined;
  #runCount = 0;
  #theme: "light" | "dark" = "light";
  #usesReferenceCsp = false;
  #closed = false;

  constructor(options: PreviewOptions, origins: AppOrigins) {
    this.#options = options;
    this.#origins = origins;
    // The log is only read, so it hides every value. The page and the Apps compute with what they get.
    this.#journal = new Journal(new Redactor(new Secrets(options.server)), () => this.#feed.schedule());
    this.#redactor = new Redactor(credentialsOf(options.server), () => this.#journal.add(maskedNote));
    this.#page = new PageLink(this.#redactor, {
      onMessage: (message) => this.#receive(message),
      onGone: () => this.run.apps.forEach(({ frame }) => frame.disconnect()),
    });
    this.#feed = new PageFeed(this.#page, this.#journal, () => this.#handles.redraw(() => this.#draw()));
  }

  get run(): Run {
    if (!this.#run) throw closedError();
    return this.#run;
  }

  /** The old host closes first, as its server may hold a port or a lock that the new one needs. */
  async start(profile: ProfileName): Promise<void> {
    const run = await this.#queue.run(this, async () => {
      const [family] = await Promise.all([loadFamilyPreview(profile), this.#run?.close()]);
      if (this.#closed) throw closedError();
      const outlets = { page: this.#page, journal: this.#journal, changed: () => this.#feed.schedule() };
      const setting = { options: this.#options, theme: this.#theme, origins: this.#origins };
      this.#run = new Run({ profile, family, ...setting, ...outlets });
      this.#runCount++;
      this.#journal.add({ level: "info", tag: "Host", title: profileTitle(profile), summary: "Started." });
      return this.#run;
    });
    await run.start();
  }

  serve(socket: WebSocket): void {
    this.#page.accept(socket);
    this.#feed.startOver();
  }

  async frameAt(key: string, request: FrameRequest): Promise<FrameDocument | undefined> {
    const app = this.#run?.apps.find(({ frame }) => frame.shown.key === key);
    if (!app) return undefined;
    const { development } = this.#options;
    const { uri, html: own, directives: declared } = app.resource;
    const html = (await development?.html?.({ uri, html: own })) ?? own;
    const directives = development ? withDevelopmentServer(declared, development.origin) : declared;
    const allowed = this.#usesReferenceCsp ? asReferenceHost(directives) : directives;
    return this.#redactor.document(app.frame.documentOf(html, allowed, request));
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearInterval(this.#ticker);
    this.#feed.stop();
    await this.#run?.close();
  }

  #tick(): void {
    if (!this.#page.isOpen) return;
    for (const app of this.run.apps) app.reviewHandshake(this.#journal);
    this.#feed.schedule();
    void this.run.connection.probe();
  }

  #draw(): PageState {
    return {
      actions: this.#actions(),
      run: this.#runCount,
      profiles: profiles.map((name) => ({ name, title: profileTitle(name) })),
      usesReferenceCsp: this.#usesReferenceCsp,
      problems: this.#journal.problems,
      ...hostState({ run: this.run, handles: this.#handles, path: String(this.#runCount) }),
    };
  }

  #actions(): Actions {
    const handles = this.#handles;
    // The page shows these failures in place of the host, or above it.
    const shown = (failure: unknown) => (this.run.connection.failure ? undefined : Promise.reject(failure));
    return {
      restart: handles.offerWith("restart", z.object({ profile: z.enum(profiles) }), ({ profile }) =>
        this.start(profile).catch(shown),
      ),
      reconnect: handles.offer("reconnect", () => this.run.connection.reconnect().catch(shown)),
      setTheme: handles.offerWith(
        "theme",
        z.object({ theme: z.enum(["light", "dark"]) }),
        async ({ theme }) => {
          if (theme === this.#theme) return;
          this.#theme = theme;
          await this.run.host.updateContext({ theme });
        },
      ),
      useReferenceCsp: handles.offerWith("csp", z.object({ isOn: z.boolean() }), ({ isOn }) => {
        this.#usesReferenceCsp = isOn;
        for (const app of this.run.apps) app.reload();
      }),
      clearLog: handles.offer("clear", () => this.#journal.clear()),
      readDetail: handles.offerWith("detail", z.object({ line: z.number() }), ({ line }) =>
        this.#journal.detailOf(line),
      ),
    };
  }

  #receive(message: FromPage): void {
    if (message.type === "action") return void this.#answer(message);
    this.run.apps.find(({ frame }) => frame.shown.key === message.frame)?.frame.receive(message);
  }

  async #answer({ id, handle, input }: Extract<FromPage, { type: "action" }>): Promise<void> {
    const reply = this.#page.replier();
    const outcome = await this.#handles.perform(handle, input).then(
      (value) => ({ value }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    // So that the page knows the state that an answer speaks of.
    this.#feed.flush();
    reply({ type: "answer", id, ...outcome });
  }
}
