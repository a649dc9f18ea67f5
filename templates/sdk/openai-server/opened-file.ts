import { realpath } from "node:fs/promises";
import { dirname, isAbsolute, resolve } from "node:path";
import type { ServerContext } from "@modelcontextprotocol/server";
import * as slots from "../openai/slots.js";
import { invalid } from "../runtime/errors.js";
import { readSlot } from "../runtime/slot-access.js";
import { isInside, realLocation } from "./contained-path.js";
import { ServerError } from "./errors.js";

export interface OpenedFileOptions {
  /** The folders that an opened file may be in. Over HTTP they are required, since any client can name any path. */
  within?: readonly string[];
}

/** The file that the calling app was opened with. */
export interface FileOnDisk {
  /** Absolute and normalised. */
  path: string;
  /** The real path of a file in the same folder or below, which need not exist. Rejects for any other. */
  resolve(relativePath: string): Promise<string>;
}

const refusal = (path: string, reason: string) =>
  new ServerError("path-refused", `The path ${JSON.stringify(path)} ${reason}.`);

/** A path that can't be followed gets the same answer as one outside, so that neither tells what is there. */
const locate = (path: string): Promise<string | undefined> => realLocation(path).catch(() => undefined);

/** The real path of `relativePath` from the folder of `file`. Neither `..` nor a link gets out of that folder. */
export async function resolveBeside(file: string, relativePath: string): Promise<string> {
  if (!isAbsolute(file)) throw refusal(file, "is not absolute on this system");
  if (isAbsolute(relativePath)) throw refusal(relativePath, "is not relative");
  const folder = await locate(dirname(resolve(file)));
  if (folder === undefined) throw refusal(file, "can't be followed");
  const written = resolve(folder, relativePath);
  // Judged as written first, so that nothing outside is even looked at.
  const real = isInside(folder, written) ? await locate(written) : undefined;
  if (real !== undefined && isInside(folder, real)) return real;
  throw refusal(relativePath, "leaves the opened file's folder, or can't be followed");
}

async function realFolders(within: readonly string[]): Promise<string[]> {
  try {
    return await Promise.all(within.map((folder) => realpath(folder)));
  } catch (cause) {
    throw new ServerError("invalid-declaration", "`within` must be a list of folders that exist.", { cause });
  }
}

async function assertWithin(path: string, within: readonly string[]): Promise<void> {
  const roots = await realFolders(within);
  const places = await Promise.all([path, dirname(path)].map(locate));
  if (places.every((place) => place !== undefined && roots.some((root) => isInside(root, place)))) return;
  throw refusal(path, "is outside the folders that this server works in");
}

/** The file behind a tool call from a file entrypoint's app, or `undefined` for any other call. */
export async function openedFile(
  ctx: ServerContext,
  { within }: OpenedFileOptions = {},
): Promise<FileOnDisk | undefined> {
  // As plain data, since the checks below take the place of the slot's own guard.
  const opened = readSlot(slots.openedFile, { _meta: ctx.mcpReq._meta }, (issues) => {
    throw invalid("invalid-params", "opened file", issues);
  });
  if (!opened) return undefined;
  if (!isAbsolute(opened.path)) throw refusal(opened.path, "is not absolute on this system");
  // Without `..`, the path that is checked is the path that the system would open.
  const path = resolve(opened.path);
  if (within) await assertWithin(path, within);
  else if (ctx.http)
    throw refusal(path, "came over HTTP, so openedFile needs `within` to name the folders it may be in");
  return { path, resolve: (relativePath) => resolveBeside(path, relativePath) };
}
