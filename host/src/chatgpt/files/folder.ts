import { createHash } from "node:crypto";
import * as fs from "node:fs";
import * as paths from "node:path";
import { HostError, KeyedQueue } from "@extgen/sdk/internal";
import { resolveBeside } from "@extgen/sdk/server";
import { pollForChanges, versionOf, withLock, withStagedFile } from "./disk.js";
import {
  type FileStore,
  fileNotFound,
  fileReadOnly,
  type StoredFile,
  type StoredWrite,
  type StoreOptions,
} from "./store.js";

const maxReadBytes = 64 * 1024 * 1024;
const maxListed = 10_000;

/** By real path, for every store of this process. */
const writes = new KeyedQueue();

class Folder implements FileStore {
  readonly #root: { given: string; real: string };
  readonly #readOnly: boolean;

  constructor(root: { given: string; real: string }, { readOnly = false }: StoreOptions) {
    this.#root = root;
    this.#readOnly = readOnly;
  }

  /** The shallowest files first, up to a limit. Links, dot files and `node_modules` are left out. */
  async list(): Promise<string[]> {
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
    // Finding the real path takes its turn too, or a later write could overtake this one.
    const place = await writes.run(this, () => this.#inside(path));
    return writes.run(place, async () => {
      const stats = await this.#stat(place);
      if (stats && !stats.isFile()) throw fileNotFound(path);
      if (stats ? !(await this.#isWritable(place)) : this.#readOnly) throw fileReadOnly(path);
      if (!stats && ifMatch !== undefined) throw fileNotFound(path);
      await fs.promises.mkdir(paths.dirname(place), { recursive: true });
      return withStagedFile(place, bytes, stats, (staged) =>
        withLock(place, () => this.#replace(path, place, staged, bytes, ifMatch)),
      );
    });
  }

  async version(path: string): Promise<string> {
    return versionOf(await this.locate(path));
  }

  async watch(path: string, onChange: () => void): Promise<() => void> {
    return pollForChanges(await this.locate(path), onChange);
  }

  async #replace(
    path: string,
    place: string,
    staged: string,
    bytes: Uint8Array,
    ifMatch?: string,
  ): Promise<StoredWrite> {
    // Of our own bytes, so that it matches nothing that another program has saved since.
    const saved = this.#etagOf(await fs.promises.stat(staged, { bigint: true }), bytes);
    if (ifMatch !== undefined) {
      const version = versionOf(place);
      const { etag } = await this.read(path);
      if (etag !== ifMatch) return { outcome: "conflict", etag };
      // Other programs take no lock, so nothing is awaited between this last look and the rename.
      if (versionOf(place) !== version) return { outcome: "conflict", etag: (await this.read(path)).etag };
    }
    fs.renameSync(staged, place);
    return { outcome: "saved", etag: saved };
  }

  /** The real path, of a file that need not exist. */
  async #inside(path: string): Promise<string> {
    const { given, real } = this.#root;
    const absolute = paths.resolve(real, path);
    const from =
      !absolute.startsWith(real + paths.sep) && absolute.startsWith(given + paths.sep) ? given : real;
    try {
      return await resolveBeside(paths.join(real, "any"), paths.relative(from, absolute));
    } catch {
      throw fileNotFound(path);
    }
  }

  /** A save replaces the inode, so saving the same bytes gives a new ETag too. */
  #etagOf({ ino, mtimeNs }: { ino: bigint; mtimeNs: bigint }, bytes: Uint8Array): string {
    const hash = createHash("sha256").update(`${ino} ${mtimeNs} `).update(bytes);
    return hash.digest("hex").slice(0, 32);
  }

  #stat(place: string) {
    return fs.promises.lstat(place).catch(() => undefined);
  }

  /** The mode counts even for a user whom the system would let write anyway. */
  async #isWritable(place: string): Promise<boolean> {
    if (this.#readOnly || !(((await this.#stat(place))?.mode ?? 0) & 0o222)) return false;
    return fs.promises.access(place, fs.constants.W_OK).then(
      () => true,
      () => false,
    );
  }
}

export async function openFolder(folder: string, options: StoreOptions): Promise<Required<FileStore>> {
  const real = await fs.promises.realpath(folder).catch(() => undefined);
  if (real === undefined || !(await fs.promises.stat(real)).isDirectory()) {
    throw new HostError("invalid-options", `${JSON.stringify(folder)} is not a folder.`);
  }
  return new Folder({ given: paths.resolve(folder), real }, options);
}
