import { HostError, type Params } from "@extgen/sdk/internal";
import { type ExtensionName, lintTool, type Platform, type ResourceLink } from "@extgen/sdk/openai";
import { hasExtension } from "@extgen/sdk/openai-internal";
import type { CallToolResult } from "@modelcontextprotocol/client";
import { FormQueue } from "../core/forms/form-queue.js";
import { Host } from "../core/host.js";
import { ownArguments } from "../core/tool-arguments.js";
import { isVisibleTo } from "../core/ui-resource.js";
import { pause } from "../core/waiting.js";
import { lintArrayItems } from "./array-items.js";
import type { ChatGPTView } from "./chatgpt-view.js";
import type { Thread } from "./conversation/thread.js";
import { type ListedEntrypoint, listEntrypoints, viewersOf } from "./entrypoints.js";
import { bytesOf, type FileData, type FileStore, nameOf } from "./files/store.js";
import { formHandlers } from "./forms/form-handlers.js";
import type { FormAnswerer, PendingForm } from "./forms/pending-form.js";
import { Launcher } from "./launcher.js";
import { searchMentions } from "./mentions.js";
import { type EntrypointType, openEntrypoint, openInViewer, openLink } from "./navigation.js";
import { type OnboardOptions, onboard } from "./onboarding.js";
import { assertChatGPTOptions, type SessionOptions } from "./options.js";
import type { PageTool } from "./page-tools.js";
import { assertExtension, profileOf } from "./platform.js";
import { Session } from "./session.js";
import { SettingsPage } from "./settings/settings-page.js";

export interface ChatGPTOptions extends SessionOptions {
  /** Called with each form that is shown. A form that it doesn't answer stays in `host.forms`. */
  onForm?: FormAnswerer;
}

/** ChatGPT on one platform. An action that the platform lacks rejects with the code `unsupported`. */
export class ChatGPTHost extends Host<ChatGPTView> {
  readonly platform: Platform;
  readonly #session: Session;
  readonly #launcher: Launcher;
  readonly #forms: FormQueue<PendingForm>;
  #settings: SettingsPage | undefined;

  constructor(platform: Platform, options: ChatGPTOptions) {
    super(profileOf(platform), options);
    assertChatGPTOptions(options);
    this.platform = platform;
    this.#session = new Session(this.core, platform, options);
    this.#launcher = new Launcher(this.#session, {
      openFile: (thread, path) => openInViewer(this.#launcher, thread, path),
      openLink: (link) => this.openLink(link),
    });
    this.#forms = new FormQueue(this.core, options.onForm);
    this.serverRequests = formHandlers(this.#launcher, this.#forms);
  }

  /** The active thread. */
  get thread(): Thread {
    return this.#session.threads.active;
  }

  get threads(): Thread[] {
    return this.#session.threads.all;
  }

  get files(): FileStore {
    return this.#session.files;
  }

  /** The forms that wait for an answer, oldest first. */
  override get forms(): PendingForm[] {
    return this.#forms.pending;
  }

  /** The page that `openSettings` last opened. */
  get settings(): SettingsPage | undefined {
    return this.#settings;
  }

  /** The WebMCP tools that an agent can call now: those of the active thread's fullscreen Apps. */
  get pageTools(): PageTool[] {
    return this.views
      .filter(({ thread, displayMode }) => thread === this.thread && displayMode === "fullscreen")
      .flatMap((view) => view.documentModelContext?.tools ?? []);
  }

  /** Whether the support table gives the platform this extension, in full or in part. */
  supports(extension: ExtensionName): boolean {
    return hasExtension(this.platform, extension);
  }

  override launch(tool: string, args: Params = {}): Promise<ChatGPTView> {
    return this.#asModel("launch", tool, args, (own) => this.#launcher.launch("model", tool, own));
  }

  /** Calls a tool as the model would, and mounts no App. */
  callTool(tool: string, args: Params = {}): Promise<CallToolResult> {
    return this.#asModel("tools/call", tool, args, (own) =>
      this.server.callTool({ name: tool, arguments: own }),
    );
  }

  /** An agent calls one of `pageTools`. Of several with the name, the newest view's. */
  callPageTool(name: string, input: Params = {}, signal = new AbortController().signal): Promise<unknown> {
    return this.core.recorded("call page tool", async () => {
      assertExtension(this.platform, "webMcp");
      const tool = this.pageTools.findLast((candidate) => candidate.name === name);
      if (tool) return tool.execute(input, { signal });
      throw new HostError("tool-not-found", `No fullscreen App has registered ${JSON.stringify(name)}.`);
    });
  }

  /** What the sidebar, the thread's tabs and the file viewer offer on this platform. */
  entrypoints(): Promise<ListedEntrypoint[]> {
    return this.core.recorded("list entrypoints", () => listEntrypoints(this.#session));
  }

  /** Opens a global or thread entrypoint: with no type, the tool's first. */
  openEntrypoint(tool: string, type?: EntrypointType): Promise<ChatGPTView> {
    return this.core.recorded("open entrypoint", () => openEntrypoint(this.#launcher, tool, type));
  }

  /** Follows a deep link. An App that is open already is told its new URL. */
  openLink(link: string): Promise<ChatGPTView> {
    return this.core.recorded("open link", () => openLink(this.#launcher, link));
  }

  /** The file entrypoints that take this file, the best first. */
  async viewersOf(path: string): Promise<ListedEntrypoint[]> {
    return viewersOf(nameOf(path), await this.entrypoints());
  }

  /** Opens one of `files` in the active thread, with the best viewer or with `tool`. */
  openFile(path: string, { tool }: { tool?: string } = {}): Promise<ChatGPTView> {
    return this.core.recorded("open file", async () => {
      assertExtension(this.platform, "fileEntrypoint");
      const view = await openInViewer(this.#launcher, this.thread, await this.files.locate(path), tool);
      if (view) return view;
      const which = tool === undefined ? "No file entrypoint takes" : `${JSON.stringify(tool)} doesn't take`;
      throw new HostError("no-entrypoint", `${which} ${JSON.stringify(nameOf(path))}.`);
    });
  }

  /** Another program saves or creates a file. Resolves once each subscribed App has been told. */
  async editFile(path: string, data: FileData): Promise<void> {
    await this.files.write(path, bytesOf(data));
    await Promise.all(this.views.map((view) => view.checkFile()));
    this.core.changed();
    // An App in this process handles a notification a few promises after it was sent.
    await pause(0);
  }

  /** A file's text, with any byte that is not UTF-8 replaced. `files.read` gives the bytes. */
  async readFile(path: string): Promise<string> {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode((await this.files.read(path)).bytes);
  }

  /** Starts a thread and makes it the active one. */
  newThread(): Thread {
    return this.#session.threads.start();
  }

  switchThread(thread: string | Thread): Thread {
    return this.#session.threads.switchTo(typeof thread === "string" ? thread : thread.id);
  }

  /** What the picker offers after the user has typed `@` and `query`. */
  searchMentions(query = ""): Promise<ResourceLink[]> {
    return this.core.recorded("search mentions", () => searchMentions(this.#session, query));
  }

  /** Searches, and puts the first item into the active thread's draft. */
  async mention(query: string): Promise<ResourceLink> {
    const { thread } = this;
    const [item] = await this.searchMentions(query);
    if (!item) throw new HostError("not-found", `The server found nothing for ${JSON.stringify(query)}.`);
    thread.mention(item);
    return item;
  }

  /** Opens the settings page, which reads the server's settings anew. */
  async openSettings(): Promise<SettingsPage> {
    const page = await this.core.recorded("open settings", () => SettingsPage.open(this.#launcher));
    this.#settings = page;
    this.core.changed();
    return page;
  }

  /** Runs the setup skill of `plugin.manifest`, and resolves to the thread that it runs in. */
  onboard(options: OnboardOptions = {}): Promise<Thread> {
    return this.core.recorded("onboard", () => onboard(this.#session, options));
  }

  /** The oldest of `forms`, or else the next to be shown. */
  nextForm(): Promise<PendingForm> {
    return this.#forms.next();
  }

  protected override async dispose(): Promise<void> {
    this.#forms.close();
  }

  #asModel<T>(action: string, name: string, args: Params, run: (own: Params) => Promise<T>): Promise<T> {
    return this.core.recorded(action, async () => {
      const own = ownArguments(args);
      const tool = await this.server.requireTool(name);
      this.core.recorder.findings([...lintTool(tool), ...lintArrayItems(tool)], "server");
      if (isVisibleTo("model", tool)) return run(own);
      const message = `${JSON.stringify(name)} is not visible to the model. Open it as an entrypoint.`;
      throw new HostError("tool-not-visible", message);
    });
  }
}
