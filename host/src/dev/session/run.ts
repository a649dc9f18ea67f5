import { messageOf } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import type { ChatGPTHost } from "../../chatgpt/chatgpt-host.js";
import { folderFiles } from "../../chatgpt/files/folder-files.js";
import { createHost, type ProfileName } from "../../core/create-host.js";
import { Ring } from "../../core/ring.js";
import type { ServerSource } from "../../core/server-source.js";
import type { View } from "../../core/view.js";
import type { OpenWorkHost } from "../../openwork/openwork-host.js";
import type { PreviewOptions } from "../options.js";
import type { Catalogue, ShownCall } from "../protocol/state.js";
import { readCatalogue } from "../state/catalogue.js";
import { possibleKeysOf } from "./credentials.js";
import { Frame, type Outlets } from "./frame.js";
import type { Journal } from "./journal.js";

const maxCalls = 200;

function withStderrIn(journal: Journal, server: ServerSource): ServerSource {
  if (!("command" in server)) return server;
  const onStderr = (text: string) => {
    journal.add({ level: "info", tag: "Server", title: "stderr", summary: text.trim(), detail: text });
    server.onStderr?.(text);
  };
  return { ...server, onStderr };
}

/** One host, from when it is chosen until another is or the user restarts it. */
export class Run {
  readonly host: ChatGPTHost | OpenWorkHost;
  readonly profile: ProfileName;
  readonly options: PreviewOptions;
  readonly calls = new Ring<ShownCall>(maxCalls);
  catalogue: Catalogue | undefined;
  failure: string | undefined;
  /** The server ended the connection. */
  isLost = false;
  readonly #outlets: Outlets;
  readonly #frames = new WeakMap<View, Frame>();
  readonly #places = new Map<string, number>();
  #tools: readonly Tool[] | undefined;
  #lastPlace = 0;
  #isClosing = false;

  constructor(profile: ProfileName, options: PreviewOptions, theme: "light" | "dark", outlets: Outlets) {
    const { folder, readOnly, launch, ...shared } = options;
    const files = folder === undefined ? undefined : folderFiles(folder, { readOnly });
    const server = withStderrIn(outlets.journal, options.server);
    this.profile = profile;
    this.options = options;
    this.#outlets = outlets;
    this.host = createHost({
      ...shared,
      server,
      profile,
      files,
      hostContext: { theme },
      logSize: 0,
    }) as Run["host"];
    this.host.subscribe((event) => {
      outlets.journal.record(event);
      // A lease runs out with no event of its own.
      if (event.type === "refusal") outlets.changed();
      if (event.type !== "change") return;
      if (event.view === undefined) void this.#followTools();
      outlets.changed();
    });
    this.host.server.ended.addEventListener("abort", () => {
      this.isLost = !this.#isClosing;
      outlets.changed();
    });
  }

  close(): Promise<void> {
    this.#isClosing = true;
    return this.host.close();
  }

  get frames(): Frame[] {
    return this.host.views.map((view) => {
      const frame = this.#frames.get(view) ?? new Frame(view, this.#outlets);
      this.#frames.set(view, frame);
      return frame;
    });
  }

  /** Where an item stands in the timeline: after all that was seen before it. */
  placeOf(id: string): number {
    const place = this.#places.get(id) ?? ++this.#lastPlace;
    this.#places.set(id, place);
    return place;
  }

  /** Puts a view that has replaced another in its place. */
  succeed(old: View, next: View): void {
    this.#places.set(next.id, this.placeOf(old.id));
    this.#outlets.changed();
  }

  addCall(call: Omit<ShownCall, "kind" | "id">): void {
    const text = possibleKeysOf(this.options.server).hideIn(call.text);
    this.calls.push({ ...call, text, kind: "call", id: `call-${++this.#lastPlace}` });
    this.#outlets.changed();
  }

  /** The launch is not awaited, since it may ask for a form that only the page can answer. */
  async start(): Promise<void> {
    await this.readCatalogue();
    const {
      host,
      options: { launch },
    } = this;
    if (!launch) return;
    const thread = "thread" in host ? host.thread.id : "";
    host.launch(launch.tool, launch.args).catch((error: unknown) => {
      this.addCall({ thread, tool: launch.tool, text: messageOf(error), failed: true });
    });
  }

  async readCatalogue(): Promise<void> {
    try {
      this.catalogue = await readCatalogue(this.host, this.options);
      this.#tools = (await this.host.server.tools()).items;
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
      throw error;
    } finally {
      this.#outlets.changed();
    }
  }

  /** The host keeps its list until the server changes it, so this rarely costs a request. */
  async #followTools(): Promise<void> {
    try {
      if (!this.#tools) return;
      const [known, { items }] = [this.#tools, await this.host.server.tools()];
      if (items === this.#tools) return;
      this.#tools = items;
      if (JSON.stringify(items) !== JSON.stringify(known)) await this.readCatalogue();
    } catch {
      // The action that meets the same failure reports it.
    }
  }
}
