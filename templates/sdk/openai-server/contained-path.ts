import { lstat, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

const isMissing = (error: unknown): boolean =>
  error instanceof Error && "code" in error && error.code === "ENOENT";

/**
 * Where an absolute, normalised path leads once links are followed. Its last steps need not exist yet.
 * A link to nothing throws, since writing through it would create a file anywhere.
 */
export async function realLocation(path: string): Promise<string> {
  try {
    await lstat(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path) throw error;
    return join(await realLocation(dirname(path)), basename(path));
  }
  return realpath(path);
}
