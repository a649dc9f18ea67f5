import { fromBase64, HostError, KeyedQueue, toBase64, valueAt, withSlot } from "@extgen/sdk/internal";
import {
  type ResourceReadOptions,
  type ResourceWriteParams,
  type ResourceWriteResult,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import type { ReadResourceResult } from "@modelcontextprotocol/client";
import mime from "mime";
import { bytesOf, type FileStore, type StoredFile, textIn } from "./store.js";

/** A file that an App was opened on. The App knows only `name` and `uri`. */
export interface OpenedFileInfo {
  readonly name: string;
  readonly uri: string;
  readonly path: string;
}

const reasons = new Map([
  ["file-not-found", "no longer exists"],
  ["file-read-only", "is read-only"],
  ["file-too-large", "is too large to read"],
]);

function representationOf(bytes: Uint8Array, wanted: ResourceReadOptions["representation"]) {
  const text = wanted === "blob" || (!wanted && bytes.includes(0)) ? undefined : textIn(bytes);
  if (text !== undefined) return { text };
  // Replacement characters would corrupt the file when the App saves it.
  if (wanted === "text") throw new HostError("file-not-text", "The file is not UTF-8. Read it as a blob.");
  return { blob: toBase64(bytes) };
}

/** One App's access to its file. */
export class OpenedFile {
  readonly info: OpenedFileInfo;
  readonly #store: FileStore;
  readonly #maxWriteBytes: number;
  readonly #notify: () => Promise<void>;
  readonly #queue = new KeyedQueue();
  #readAsWritable = false;
  #subscription: { stop(): void; version: string | undefined } | undefined;

  constructor(info: OpenedFileInfo, store: FileStore, maxWriteBytes: number, notify: () => Promise<void>) {
    this.info = info;
    this.#store = store;
    this.#maxWriteBytes = maxWriteBytes;
    this.#notify = notify;
  }

  get isSubscribed(): boolean {
    return this.#subscription !== undefined;
  }

  async read({ representation }: ResourceReadOptions = {}): Promise<ReadResourceResult> {
    const { name, uri } = this.info;
    const { bytes, etag, writable } = await this.#stored();
    const mimeType = mime.getType(name) ?? undefined;
    const item = { uri, mimeType, ...representationOf(bytes, representation) };
    this.#readAsWritable = writable;
    return { contents: [withSlot(slots.resourceMetadata, item, { etag, writable })] };
  }

  async write(params: ResourceWriteParams): Promise<ResourceWriteResult> {
    if (!this.#readAsWritable) {
      throw new HostError("write-refused", "The App may write only after a read that says `writable`.", {
        rule: "write-needs-writable" satisfies RuleName,
      });
    }
    const bytes = params.text === undefined ? fromBase64(params.blob) : bytesOf(params.text);
    if (bytes.length > this.#maxWriteBytes) return { outcome: "too-large", maxBytes: this.#maxWriteBytes };
    const { outcome, etag } = await this.#pathless((path) => this.#store.write(path, bytes, params.ifMatch));
    return { outcome, etag };
  }

  subscribe(): Promise<void> {
    return this.#queue.run(this, async () => {
      if (this.#subscription) return;
      const stop = await this.#pathless((path) => this.#store.watch(path, () => void this.lookForChange()));
      this.#subscription = { stop, version: await this.#version() };
    });
  }

  unsubscribe(): Promise<void> {
    return this.#queue.run(this, async () => {
      this.#subscription?.stop();
      this.#subscription = undefined;
    });
  }

  /** Tells a subscribed App once of each version, and once when the file is gone. */
  lookForChange(): Promise<void> {
    return this.#queue.run(this, async () => {
      if (!this.#subscription) return;
      const version = await this.#version();
      if (version === this.#subscription.version) return;
      this.#subscription.version = version;
      await this.#notify().catch(() => {});
    });
  }

  /** Forgets what the App that was connected had read and subscribed to. */
  reset(): Promise<void> {
    this.#readAsWritable = false;
    return this.unsubscribe();
  }

  #stored(): Promise<StoredFile> {
    return this.#pathless((path) => this.#store.read(path));
  }

  /** Undefined when the file is gone. */
  #version(): Promise<string | undefined> {
    const version = this.#store.version?.(this.info.path) ?? this.#stored().then(({ etag }) => etag);
    return version.catch(() => undefined);
  }

  /** A store's own error may quote the path, which an App must never see. */
  async #pathless<T>(use: (path: string) => Promise<T>): Promise<T> {
    try {
      return await use(this.info.path);
    } catch (cause) {
      const code = String(valueAt(cause, ["code"]));
      const reason = reasons.get(code);
      const message = `${JSON.stringify(this.info.name)} ${reason ?? "can't be reached"}.`;
      throw new HostError(reason ? code : "file-failed", message, { cause });
    }
  }
}
