import { HostError } from "@extgen/sdk/internal";
import { importInNode } from "../../core/import-in-node.js";
import { Folder, type NodeModules } from "./folder.js";
import type { FileStore, StoreOptions } from "./store.js";

async function nodeModules(): Promise<NodeModules> {
  const [fs, paths, crypto, sdk, atomic] = await Promise.all([
    importInNode<NodeModules["fs"]>("node:fs"),
    importInNode<NodeModules["paths"]>("node:path"),
    importInNode<NodeModules["crypto"]>("node:crypto"),
    importInNode<NodeModules["sdk"]>("@extgen/sdk/server"),
    importInNode<{ default: NodeModules["writeAtomically"] }>("write-file-atomic"),
  ]);
  return { fs, paths, crypto, sdk, writeAtomically: atomic.default };
}

async function open(folder: string, options: StoreOptions): Promise<FileStore> {
  const node = await nodeModules();
  const real = await node.fs.promises.realpath(folder).catch(() => undefined);
  if (real === undefined || !(await node.fs.promises.stat(real)).isDirectory()) {
    throw new HostError("invalid-options", `${JSON.stringify(folder)} is not a folder.`);
  }
  return new Folder(node, { given: node.paths.resolve(folder), real }, options);
}

/** The files of a real folder, in Node. Neither `..` nor a symbolic link leads out of it. */
export function folderFiles(folder: string, options: StoreOptions = {}): FileStore {
  let opening: Promise<FileStore> | undefined;
  const opened = () => (opening ??= open(folder, options));
  return {
    list: async () => (await opened()).list(),
    locate: async (path) => (await opened()).locate(path),
    read: async (path) => (await opened()).read(path),
    write: async (path, bytes, ifMatch) => (await opened()).write(path, bytes, ifMatch),
    watch: async (path, onChange) => (await opened()).watch(path, onChange),
  };
}
