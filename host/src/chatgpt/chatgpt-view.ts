import {
  describeIssues,
  HostError,
  keyOf,
  pathText,
  rawSlot,
  readSlot,
  type Slot,
  unsupported,
  withoutSlot,
  withSlot,
} from "@extgen/sdk/internal";
import {
  type FileOpenParams,
  isChatGPTUIDisplayMode,
  type ModelContextHostState,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { hasExtension } from "@extgen/sdk/openai-internal";
import {
  type CallToolRequestParams,
  type CallToolResult,
  type ReadResourceRequestParams,
  type ReadResourceResult,
  specTypeSchemas,
} from "@modelcontextprotocol/client";
import type { McpUiDisplayMode } from "@modelcontextprotocol/ext-apps/app-bridge";
import { coreParams } from "../core/core-params.js";
import { Ring } from "../core/ring.js";
import { View } from "../core/view.js";
import type { Launch } from "../core/view-setup.js";
import { pause } from "../core/waiting.js";
import { sendMessage, updateModelContext } from "./conversation/app-requests.js";
import type { Thread } from "./conversation/thread.js";
import { OpenedFile, type OpenedFileInfo } from "./files/opened-file.js";
import { fileNotFound } from "./files/store.js";
import type { Instance, Origin } from "./instance.js";
import { defaultMaxWriteBytes } from "./options.js";
import { PageModelContext } from "./page-tools.js";
import { advertises } from "./platform.js";
import type { Session } from "./session.js";
import { offerTo } from "./view-offer.js";

/** A file that an App asked the host to open. */
export interface FileRequest {
  readonly path: string;
  /** The id of the view that shows it. Undefined when the built-in viewer would. */
  readonly view: string | undefined;
}

/** Where an App can send the user. */
export interface Navigation {
  /** Undefined when the built-in viewer would show the file. */
  openFile(thread: Thread, path: string): Promise<View | undefined>;
  openLink(link: string): Promise<View>;
}

/** A read's options share their key with a tool call's path, so a server could take one there for the host's. */
const pathOnRead: Slot = { ...slots.openedFile, path: [...slots.openedFile.path, "path"] };

export class ChatGPTView extends View {
  /** What the App's page has as `document.modelContext`. Undefined on a platform without WebMCP. */
  readonly documentModelContext: PageModelContext | undefined;
  readonly #session: Session;
  readonly #navigation: Navigation;
  readonly #instance: Instance<ChatGPTView>;
  /** Undefined without a file, or when the host serves none. */
  readonly #file: OpenedFile | undefined;
  readonly #fileRequests = new Ring<FileRequest>(1000);

  constructor(session: Session, navigation: Navigation, instance: Instance<ChatGPTView>, launch: Launch) {
    super(session.core, offerTo(session, instance, launch));
    const { platform, files, options } = session;
    const { file, attached } = instance;
    this.#session = session;
    this.#navigation = navigation;
    this.#instance = instance;
    instance.view = this;
    attached.onChange = () => this.#tellContext();
    if (file && advertises(this.capabilities, slots.resourceCapability)) {
      const { maxWriteBytes = defaultMaxWriteBytes } = options;
      this.#file = new OpenedFile(file, files, maxWriteBytes, () => this.#tellUpdated(file.uri));
    }
    if (hasExtension(platform, "webMcp")) {
      this.documentModelContext = new PageModelContext(() => this.core.changed(this.id));
    }
    this.handlers = {
      ...this.handlers,
      updateModelContext: (params) => updateModelContext(session, this, instance, params),
      sendMessage: (params) => sendMessage(session, this, instance, params),
      writeResource: (params) => this.#fileToWrite(params.uri).write(params),
      openFile: (params) => this.#openFile(params),
    };
    for (const action of ["subscribe", "unsubscribe"] as const) {
      this.requests[`resources/${action}`] = (params) => this.#changeSubscription(action, params);
    }
  }

  get origin(): Origin {
    return this.#instance.origin;
  }

  /** Where its messages and its model context go. */
  get thread(): Thread {
    return this.#instance.thread;
  }

  /** The file that a file entrypoint opened it on. */
  get file(): OpenedFileInfo | undefined {
    return this.#instance.file;
  }

  /** Whether the App is subscribed to that file. */
  get watchesFile(): boolean {
    return this.#file?.isSubscribed ?? false;
  }

  /** The URL inside the App that the last deep link named. */
  get deepLink(): string | undefined {
    return readSlot(slots.deepLink, this.context)?.url;
  }

  /** What this instance has attached, after the user's removals. */
  get attachedContext(): ModelContextHostState {
    return structuredClone(this.#instance.attached.state);
  }

  get requestedFiles(): FileRequest[] {
    return this.#fileRequests.toArray();
  }

  /** Closes this view, and mounts the same instance again without running its tool. It needs a new App. */
  async remount(): Promise<ChatGPTView> {
    await this.close();
    const { tool, resource, result } = this;
    const launch = { tool, resource, result, arguments: this.arguments };
    return (
      this.#instance.liveView ?? new ChatGPTView(this.#session, this.#navigation, this.#instance, launch)
    );
  }

  /** Tells a subscribed App if its file has changed, without waiting for the store to report it. */
  async checkFile(): Promise<void> {
    await this.#file?.lookForChange();
  }

  protected override callTool(params: CallToolRequestParams, signal: AbortSignal): Promise<CallToolResult> {
    const own = this.#withoutForged(slots.openedFile, params, "tools/call");
    const path = this.#file?.info.path;
    return super.callTool(path === undefined ? own : withSlot(slots.openedFile, own, { path }), signal);
  }

  protected override async readResource(
    params: ReadResourceRequestParams,
    signal: AbortSignal,
  ): Promise<ReadResourceResult> {
    if (params.uri !== this.file?.uri) {
      return super.readResource(this.#withoutForged(pathOnRead, params, "resources/read"), signal);
    }
    const options = readSlot(slots.readOptions, params, (issues) =>
      this.#warn("valid-payload", "resources/read", `Invalid read options: ${describeIssues(issues)}`),
    );
    return this.#servedFile("resources/read").read(options);
  }

  protected override chooseDisplayMode(requested: McpUiDisplayMode): McpUiDisplayMode {
    if (!isChatGPTUIDisplayMode(requested)) {
      this.#warn("display-modes-known", "ui/request-display-mode", `ChatGPT has no ${requested} mode.`);
    }
    return super.chooseDisplayMode(requested);
  }

  /** A link with the scheme of ChatGPT's own app is a deep link. */
  protected override async followLink(url: string): Promise<boolean> {
    if (new URL(url).protocol.startsWith("http")) return true;
    return this.#navigation.openLink(url).then(
      () => true,
      () => false,
    );
  }

  protected override onClosing(): void {
    // The context stays in its thread, and must not keep this view's document alive.
    this.#instance.attached.onChange = undefined;
  }

  protected override onAppGone(): void {
    void this.#file?.reset();
    this.documentModelContext?.clearContext();
  }

  #withoutForged<Params extends object>(slot: Slot, params: Params, method: string): Params {
    if (rawSlot(slot, params) === undefined) return params;
    this.#warn("valid-payload", method, `Only the host sets ${pathText(slot.path)}. The App's was dropped.`);
    return withoutSlot(slot, params);
  }

  #warn(rule: RuleName, subject: string, message: string): void {
    this.core.recorder.violation({
      rule,
      severity: "warning",
      party: "app",
      subject,
      message,
      view: this.id,
    });
  }

  async #tellContext(): Promise<void> {
    if (!advertises(this.capabilities, slots.modelContextCapability)) return;
    await this.set.modelContext(this.#instance.attached.state);
  }

  async #tellUpdated(uri: string): Promise<void> {
    // An App that has just saved gets the answer to that first.
    await pause(0);
    await this.appPeer().notify("notifications/resources/updated", { uri });
  }

  #servedFile(method: string): OpenedFile {
    if (this.#file) return this.#file;
    throw unsupported(
      `${method} needs a file entrypoint, and the capability ${keyOf(slots.resourceCapability)}.`,
    );
  }

  #fileToWrite(uri: string): OpenedFile {
    if (this.#file?.info.uri === uri) return this.#file;
    throw new HostError("write-refused", "An App may write only to the file that it was opened on.", {
      rule: "write-opened-file-only" satisfies RuleName,
    });
  }

  async #changeSubscription(action: "subscribe" | "unsubscribe", params: unknown): Promise<void> {
    const method = `resources/${action}`;
    const { uri } = coreParams(specTypeSchemas.SubscribeRequestParams, params, method);
    const file = this.#servedFile(method);
    if (uri !== file.info.uri)
      throw unsupported(`${method} works only on the file that the App was opened on.`);
    await file[action]();
    this.core.changed(this.id);
  }

  async #openFile({ path }: FileOpenParams): Promise<Record<string, never>> {
    // The App is told nothing about the path that it didn't send itself.
    const place = await this.#session.files.locate(path).catch(() => Promise.reject(fileNotFound(path)));
    const view = await this.#navigation.openFile(this.thread, place);
    this.#fileRequests.push({ path: place, view: view?.id });
    this.core.changed(this.id);
    return {};
  }
}
