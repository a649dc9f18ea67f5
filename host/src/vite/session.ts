import { join, resolve } from "node:path";
import { messageOf } from "@extgen/sdk/internal";
import type { ViteDevServer } from "vite";
import { printableLines } from "../core/printable.js";
import type { CommandServer, HttpServer } from "../core/server-source.js";
import { type Preview, startPreview } from "../dev/index.js";
import type { ProfileName } from "../core/registry.js";
import { listTools } from "../types/list-tools.js";
import { writeDevDocuments } from "./dev-documents.js";
import { HttpProcess } from "./http-process.js";
import type { Settings } from "./options.js";

/** The server, the preview and the tool types, for as long as one Vite server listens. */
export class Session {
  readonly #vite: ViteDevServer;
  readonly #settings: Settings;
  readonly #origin: string;
  readonly #onPreview: (preview: Preview<ProfileName>) => void;
  readonly #folder: string;
  readonly #server: CommandServer | HttpServer;
  readonly #process: HttpProcess | undefined;
  readonly #warned = new Set<string>();
  #preview: Preview<ProfileName> | undefined;
  #work = Promise.resolve();
  #current = new AbortController();
  #documentsAreStale = true;
  #isClosed = false;

  constructor(vite: ViteDevServer, settings: Settings, { origin, url, onPreview }: Start) {
    this.#vite = vite;
    this.#settings = settings;
    this.#origin = origin;
    this.#onPreview = onPreview;
    this.#folder = join(vite.config.cacheDir, "extgen", new URL(origin).port);
    const { command, args, env, headers } = settings.server;
    const program: CommandServer = {
      command,
      args,
      cwd: vite.config.root,
      env: { ...(process.env as Record<string, string>), ...env, EXTGEN_APP_DIR: this.#folder },
      onStderr: (text) => process.stderr.write(text),
    };
    this.#server = url ? { url, headers } : program;
    this.#process = url && new HttpProcess(program, url, (message) => this.#log("warn", message));
  }

  /** Starts the server anew, and gives up a start that is under way. It never rejects: the next edit tries again. */
  restart(changed: "server" | "document"): Promise<void> {
    if (this.#isClosed) return this.#work;
    this.#documentsAreStale ||= changed === "document";
    this.#current.abort();
    const { signal } = (this.#current = new AbortController());
    return (this.#work = this.#work
      .then(() => this.#start(signal))
      .catch((error: unknown) => {
        if (!signal.aborted) this.#log("error", `${messageOf(error)}\nWaiting for an edit.`);
      }));
  }

  dismissErrors(): void {
    this.#preview?.dismissErrors();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#current.abort();
    await this.#preview?.close();
    await this.#work;
    await Promise.all([this.#preview?.close(), this.#process?.stop()]);
  }

  async #start(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const hasNewDocuments = this.#documentsAreStale;
    if (hasNewDocuments) await writeDevDocuments(this.#vite, this.#origin, this.#settings.apps, this.#folder);
    await this.#process?.restart(signal);
    if (this.#preview) {
      await this.#preview.reconnect();
      if (hasNewDocuments) await this.#preview.reloadApps();
      this.#log("info", "Restarted the server.");
    } else {
      this.#preview = await this.#startPreview(signal);
      this.#onPreview(this.#preview);
    }
    signal.throwIfAborted();
    this.#documentsAreStale = false;
    await this.#refreshTypes(this.#preview, signal);
  }

  #startPreview(signal: AbortSignal): Promise<Preview<ProfileName>> {
    const { preview = {} } = this.#settings;
    const html = ({ uri, html }: { uri: string; html: string }): undefined => {
      if (html.includes(this.#origin + this.#vite.config.base) || this.#warned.has(uri)) return;
      this.#warned.add(uri);
      this.#log(
        "warn",
        `${uri} will not reload: the server did not read it from the folder in EXTGEN_APP_DIR.`,
      );
    };
    return startPreview<ProfileName>({
      ...preview,
      folder: preview.folder && resolve(this.#vite.config.root, preview.folder),
      server: this.#server,
      development: { origin: this.#origin, html },
      signal,
    });
  }

  async #refreshTypes({ host }: Preview<ProfileName>, signal: AbortSignal): Promise<void> {
    const { types } = this.#settings;
    if (types === undefined) return;
    const [{ declarationsOf }, { save }] = await Promise.all([
      import("../types/declarations.js"),
      import("../types/types-file.js"),
    ]);
    // A second connection to a command would be a second process, which may want the same lock.
    const tools = this.#process
      ? await listTools({ server: this.#server }, signal)
      : (await host.server.tools()).items;
    const { text, warnings } = await declarationsOf(tools);
    if (!(await save(resolve(this.#vite.config.root, types), text))) return;
    this.#log("info", `Wrote ${types}.`);
    for (const warning of warnings) this.#log("warn", warning);
  }

  #log(level: "info" | "warn" | "error", message: string): void {
    this.#vite.config.logger[level](printableLines(message), { timestamp: true });
  }
}

interface Start {
  /** Vite's. */
  readonly origin: string;
  /** The server's, unless it is on stdio. */
  readonly url: URL | undefined;
  readonly onPreview: (preview: Preview<ProfileName>) => void;
}
