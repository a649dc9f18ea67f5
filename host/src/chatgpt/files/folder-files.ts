import { importInNode } from "../../core/import-in-node.js";
import type { FileStore, StoreOptions } from "./store.js";

async function open(folder: string, options: StoreOptions): Promise<Required<FileStore>> {
  const { openFolder } = await importInNode<typeof import("./folder.js")>("../chatgpt/files/folder.js");
  return openFolder(folder, options);
}

/** The files of a real folder, in Node. Neither `..` nor a symbolic link leads out of it. */
export function folderFiles(folder: string, options: StoreOptions = {}): FileStore {
  let opening: Promise<Required<FileStore>> | undefined;
  const opened = () => (opening ??= open(folder, options));
  return {
    list: async () => (await opened()).list(),
    locate: async (path) => (await opened()).locate(path),
    read: async (path) => (await opened()).read(path),
    write: async (path, bytes, ifMatch) => (await opened()).write(path, bytes, ifMatch),
    version: async (path) => (await opened()).version(path),
    watch: async (path, onChange) => (await opened()).watch(path, onChange),
  };
}
