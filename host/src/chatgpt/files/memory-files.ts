import { HostError } from "@extgen/sdk/internal";
import {
  bytesOf,
  type FileData,
  type FileStore,
  fileNotFound,
  fileReadOnly,
  type StoreOptions,
} from "./store.js";

export interface MemoryFilesOptions extends StoreOptions {
  /** The folder that servers are told the files are in. Defaults to `/workspace`. */
  root?: string;
}

function normalized(path: string): string {
  const steps: string[] = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return `/${steps.join("/")}`;
}

/** Files that exist only in this store, given by path. */
export function memoryFiles(
  initial: Readonly<Record<string, FileData>> = {},
  { root = "/workspace", readOnly = false }: MemoryFilesOptions = {},
): FileStore {
  if (!root.startsWith("/")) throw new HostError("invalid-options", "`root` must start with a slash.");
  const prefix = normalized(root).replace(/\/?$/, "/");
  const files = new Map<string, { bytes: Uint8Array; etag: string }>();
  const watchers = new Set<{ place: string; onChange(): void }>();
  let versions = 0;

  function placeOf(path: string): string {
    const place = normalized(path.startsWith("/") ? path : prefix + path);
    if (!place.startsWith(prefix) || place === prefix) throw fileNotFound(path);
    return place;
  }

  function existing(path: string) {
    const place = placeOf(path);
    const file = files.get(place);
    if (!file) throw fileNotFound(path);
    return { place, ...file };
  }

  function put(place: string, data: FileData): string {
    const etag = `version-${++versions}`;
    files.set(place, { bytes: bytesOf(data), etag });
    for (const watcher of watchers) if (watcher.place === place) queueMicrotask(() => watcher.onChange());
    return etag;
  }

  for (const [path, data] of Object.entries(initial)) put(placeOf(path), data);

  return {
    list: async () => [...files.keys()].map((place) => place.slice(prefix.length)).sort(),
    locate: async (path) => existing(path).place,
    async read(path) {
      const { bytes, etag } = existing(path);
      return { bytes: bytesOf(bytes), etag, writable: !readOnly };
    },
    async write(path, bytes, ifMatch) {
      if (readOnly) throw fileReadOnly(path);
      const etag = ifMatch === undefined ? undefined : existing(path).etag;
      if (etag !== undefined && etag !== ifMatch) return { outcome: "conflict", etag };
      return { outcome: "saved", etag: put(placeOf(path), bytes) };
    },
    async watch(path, onChange) {
      const watcher = { place: existing(path).place, onChange };
      watchers.add(watcher);
      return () => void watchers.delete(watcher);
    },
  };
}
