import { HostError, isRecord } from "@extgen/sdk/internal";

export interface StoredFile {
  readonly bytes: Uint8Array;
  /** Differs after every write, even one of the same bytes. */
  readonly etag: string;
  readonly writable: boolean;
}

export interface StoredWrite {
  readonly outcome: "saved" | "conflict";
  /** Of the version that the file has now. */
  readonly etag: string;
}

/**
 * The user's files. A path is absolute, or relative to the store's folder. A file that is missing and
 * one outside the folder both reject with the code `file-not-found`.
 */
export interface FileStore {
  /** The relative paths of the files, sorted. */
  list(): Promise<string[]>;
  /** The one absolute path of an existing file, on the server's machine. */
  locate(path: string): Promise<string>;
  read(path: string): Promise<StoredFile>;
  /** Compares and replaces in one step. Without `ifMatch` it also creates a missing file. */
  write(path: string, bytes: Uint8Array, ifMatch?: string): Promise<StoredWrite>;
  /** Differs whenever the file does, and is told without reading it. Without it, a watched file is read. */
  version?(path: string): Promise<string>;
  /** Calls back whenever the file may have changed. Resolves to the function that stops it. */
  watch(path: string, onChange: () => void): Promise<() => void>;
}

export interface StoreOptions {
  /** Apps are told that no file is writable, and every write rejects with `file-read-only`. */
  readOnly?: boolean;
}

const methods = ["list", "locate", "read", "write", "watch"] satisfies (keyof FileStore)[];

export const isFileStore = (value: unknown): value is FileStore =>
  isRecord(value) && methods.every((name) => typeof value[name] === "function");

export const fileNotFound = (path: string): HostError =>
  new HostError("file-not-found", `There is no file ${JSON.stringify(path)} among the host's \`files\`.`);

export const fileReadOnly = (path: string): HostError =>
  new HostError("file-read-only", `The file ${JSON.stringify(path)} is read-only.`);

export type FileData = string | Uint8Array;

/** A copy, so that its giver can't change a stored file. */
export const bytesOf = (data: FileData): Uint8Array =>
  typeof data === "string" ? new TextEncoder().encode(data) : new Uint8Array(data);

/** Undefined unless the bytes are UTF-8. A byte order mark is kept, so that writing the text back loses nothing. */
export function textIn(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export const isWindowsPath = (path: string): boolean => /^(?:[a-z]:[\\/]|\\\\)/i.test(path);

/** The server's machine may not be this one, so the path itself tells which separators it has. */
export const stepsOf = (path: string): string[] => path.split(isWindowsPath(path) ? /[\\/]/ : "/");

export const nameOf = (path: string): string => stepsOf(path).at(-1) ?? "";
