import { KeyedQueue, type Params } from "@extgen/sdk/internal";
import { type DeepLinkHostState, type FileInput, lintUiContents } from "@extgen/sdk/openai";
import type { Launch } from "../core/view-setup.js";
import { ChatGPTView, type Navigation } from "./chatgpt-view.js";
import type { Thread } from "./conversation/thread.js";
import { nameOf } from "./files/store.js";
import { Instance, type Origin } from "./instance.js";
import { mimeTypeFindings } from "./mime-type.js";
import type { Session } from "./session.js";

/** Calls a tool and mounts its App. An entrypoint that is open already is returned as it is. */
export class Launcher {
  readonly session: Session;
  readonly #navigation: Navigation;
  readonly #instances = new Map<string, Instance<ChatGPTView>>();
  readonly #queue = new KeyedQueue();

  constructor(session: Session, navigation: Navigation) {
    this.session = session;
    this.#navigation = navigation;
  }

  /** A new instance each time, in the active thread. */
  async launch(origin: Origin, toolName: string, args: Params): Promise<ChatGPTView> {
    const { core, threads } = this.session;
    const thread = threads.active;
    const launch = await this.#call(toolName, args);
    return this.#mount(new Instance(origin, thread, core.nextId), launch);
  }

  /** One instance in the host. On desktop it has a thread of its own; elsewhere it joins the active one. */
  openGlobal(toolName: string, deepLink?: DeepLinkHostState): Promise<ChatGPTView> {
    const { core, threads, platform } = this.session;
    const ownsThread = platform === "desktop";
    const key = JSON.stringify(["global", toolName]);
    return this.#queue.run(key, async () => {
      const shown = this.#instances.get(key)?.liveView ?? (await this.#call(toolName, {}));
      const instance =
        this.#instances.get(key) ??
        new Instance<ChatGPTView>("global", ownsThread ? threads.start() : threads.active, core.nextId);
      this.#instances.set(key, instance);
      if (!ownsThread) instance.moveTo(threads.active);
      threads.switchTo(instance.thread.id);
      if (deepLink || !(shown instanceof ChatGPTView)) instance.deepLink = deepLink;
      if (!(shown instanceof ChatGPTView)) return this.#mount(instance, shown);
      if (deepLink) await shown.set.deepLink(deepLink);
      return shown;
    });
  }

  /** One instance in each thread. */
  openTab(toolName: string, thread: Thread): Promise<ChatGPTView> {
    const { nextId } = this.session.core;
    return this.#open(["thread", toolName, thread.id], () => new Instance("thread", thread, nextId));
  }

  /** One instance for each file in each thread. `path` is the store's absolute one. */
  openFile(toolName: string, thread: Thread, path: string): Promise<ChatGPTView> {
    const { nextId } = this.session.core;
    return this.#open(["file", toolName, thread.id, path], () => {
      const file = { name: nameOf(path), uri: `host-resource://${encodeURIComponent(nextId("file"))}`, path };
      return new Instance("file", thread, nextId, file);
    });
  }

  #open(identity: [Origin, string, ...string[]], create: () => Instance<ChatGPTView>): Promise<ChatGPTView> {
    const key = JSON.stringify(identity);
    return this.#queue.run(key, async () => {
      const instance = this.#instances.get(key) ?? create();
      this.#instances.set(key, instance);
      const { file, liveView } = instance;
      const args = file ? ({ file: { name: file.name, resourceUri: file.uri } } satisfies FileInput) : {};
      return liveView ?? this.#mount(instance, await this.#call(identity[1], args));
    });
  }

  #mount(instance: Instance<ChatGPTView>, launch: Launch): ChatGPTView {
    return new ChatGPTView(this.session, this.#navigation, instance, launch);
  }

  /** The App is read first, so that a tool whose App can't be shown doesn't run. */
  async #call(name: string, args: Params): Promise<Launch> {
    const { server, recorder } = this.session.core;
    const tool = (await server.findTool(name)) ?? (await server.requireTool(name));
    const resource = await server.readApp(tool);
    recorder.findings(
      [...lintUiContents(resource.item), ...mimeTypeFindings(resource.uri, resource.item)],
      "server",
    );
    return { tool, resource, arguments: args, result: await server.callTool({ name, arguments: args }) };
  }
}
