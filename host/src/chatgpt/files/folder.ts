import { HostError, KeyedQueue } from "@extgen/sdk/internal";
import {
  type FileStore,
  fileNotFound,
  fileReadOnly,
  type StoredFile,
  type StoredWrite,
  type StoreOptions,
} from "./store.js";

/** Handed in, so that a browser bundle holds none of them. */
export interface NodeModules {
  fs: typeof import("node:fs");
  paths: typeof import("node:path");
  crypto: typeof import("node:crypto");
  sdk: typeof import("@extgen/sdk/server");
  writeAtomically: (path: string, bytes: Uint8Array) => Promise<void>;
}

const maxReadBytes = 64 * 1024 * 1024;
const maxListed = 10_000;

/** By real path, for every store of this process. */
const writes = new KeyedQueue();

export class Folder implements FileStore {
  readonly #node: NodeModules;
  readonly #root: { given: string; real: string };
  readonly #readOnly: boolean;

  constructor(node: NodeModules, root: { given: string; real: string }, { readOnly = false }: StoreOptions) {
    this.#node = node;
    this.#root = root;
    this.#readOnly = readOnly;
  }

  /** The shallowest files first, up to a limit. Links, dot files and `node_modules` are left out. */
  async list(): Promise<string[]> {
    const { fs, paths } = this.#node;
    const files: string[] = [];
    const folders = [""];
    for (const folder of folders) {
      if (files.length >= maxListed) break;
      const place = paths.join(this.#root.real, folder);
      for (const entry of await fs.promises.readdir(place, { withFileTypes: true }).catch(() => [])) {
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        if (entry.isFile()) files.push(folder + entry.name);
        else if (entry.isDirectory() && folders.length < maxListed) folders.push(`${folder}${entry.name}/`);
      }
    }
    return files.slice(0, maxListed).sort();
  }

  async locate(path: string): Promise<string> {
    const place = await this.#inside(path);
    if (!(await this.#stat(place))?.isFile()) throw fileNotFound(path);
    return place;
  }

  async read(path: string): Promise<StoredFile> {
    const { fs } = this.#node;
    const place = await this.locate(path);
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    // Through one handle, so that the bytes and the ETag are of one version.
    const handle = await fs.promises.open(place, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    try {
      const stats = await handle.stat({ bigint: true });
      if (stats.size > maxReadBytes) {
        throw new HostError("file-too-large", `${JSON.stringify(path)} is over ${maxReadBytes} bytes.`);
      }
      const bytes = await handle.readFile();
      const writable = await this.#isWritable(place);
      return { bytes: new Uint8Array(bytes), etag: this.#etagOf(stats, bytes), writable };
    } finally {
      await handle.close();
    }
  }

  async write(path: string, bytes: Uint8Array, ifMatch?: string): Promise<StoredWrite> {
    const { fs, paths, writeAtomically } = this.#node;
    // Finding the real path takes its turn too, or a later write could overtake this one.
    const place = await writes.run(this, () => this.#inside(path));
    return writes.run(place, async () => {
      const stats = await this.#stat(place);
      if (stats && !stats.isFile()) throw fileNotFound(path);
      if (stats ? !(await this.#isWritable(place)) : this.#readOnly) throw fileReadOnly(path);
      const etag = ifMatch === undefined ? undefined : (await this.read(path)).etag;
      if (etag !== undefined && etag !== ifMatch) return { outcome: "conflict", etag };
      await fs.promises.mkdir(paths.dirname(place), { recursive: true });
      await writeAtomically(place, bytes);
      // Of our own bytes, so that it matches nothing that another program has saved since.
      return { outcome: "saved", etag: this.#etagOf(await fs.promises.stat(place, { bigint: true }), bytes) };
    });
  }

  async watch(path: string, onChange: () => void): Promise<() => void> {
    const { fs, paths } = this.#node;
    const { dir, base } = paths.parse(await this.locate(path));
    // The folder is watched, since an atomic save replaces the file.
    const watcher = fs.watch(dir, { persistent: false }, (_event, name) => {
      if (name === null || name === base) onChange();
    });
    watcher.on("error", onChange);
    return () => watcher.close();
  }

  /** The real path, of a file that need not exist. */
  async #inside(path: string): Promise<string> {
    const { paths, sdk } = this.#node;
    const { given, real } = this.#root;
    const absolute = paths.resolve(real, path);
    const from =
      !absolute.startsWith(real + paths.sep) && absolute.startsWith(given + paths.sep) ? given : real;
    try {
      return await sdk.resolveBeside(paths.join(real, "any"), paths.relative(from, absolute));
    } catch {
      throw fileNotFound(path);
    }
  }

  /** A save replaces the inode, so saving the same bytes gives a new ETag too. */
  #etagOf({ ino, mtimeNs }: { ino: bigint; mtimeNs: bigint }, bytes: Uint8Array): string {
    const hash = this.#node.crypto.createHash("sha256").update(`${ino} ${mtimeNs} `).update(bytes);
    return hash.digest("hex").slice(0, 32);
  }

  #stat(place: string) {
    return this.#node.fs.promises.lstat(place).catch(() => undefined);
  }

  /** The mode counts even for a user whom the system would let write anyway. */
  async #isWritable(place: string): Promise<boolean> {
    const { promises, constants } = this.#node.fs;
    if (this.#readOnly || !(((await this.#stat(place))?.mode ?? 0) & 0o222)) return false;
    return promises.access(place, constants.W_OK).then(
      () => true,
      () => false,
    );
  }
}
