import type { Platform } from "@extgen/sdk/openai";
import type { Slot } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import type { HostCore } from "../core/host-core.js";
import type { ServerInfo } from "../core/server-link.js";
import { misplacedCapability } from "./capability-place.js";
import { Threads } from "./conversation/threads.js";
import { memoryFiles } from "./files/memory-files.js";
import type { FileStore } from "./files/store.js";
import type { SessionOptions } from "./options.js";

/** What the parts of one ChatGPT host share. */
export class Session {
  readonly core: HostCore;
  readonly platform: Platform;
  readonly options: SessionOptions;
  readonly files: FileStore;
  readonly threads: Threads;

  constructor(core: HostCore, platform: Platform, options: SessionOptions) {
    this.core = core;
    this.platform = platform;
    this.options = options;
    this.files = options.files ?? memoryFiles();
    this.threads = new Threads(core);
  }

  /** The server's handshake and its tools as it lists them now. `wanted` counts only in its right place. */
  async catalogue(wanted?: Slot): Promise<ServerInfo & { tools: readonly Tool[] }> {
    const { server, recorder } = this.core;
    const info = await server.connect();
    const misplaced = wanted ? misplacedCapability(wanted, info) : [];
    recorder.findings(misplaced, "server");
    server.forgetTools();
    const capabilities = misplaced.length > 0 ? {} : info.capabilities;
    return { ...info, capabilities, tools: (await server.tools()).items };
  }
}
