import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { ViteDevServer } from "vite";
import type { Settings } from "./options.js";

/** A save is often several events, and a checkout many. */
const settleMs = 30;

/** What editors and running servers leave among the sources. A restart for one of these could cause the next. */
const isByproduct = (name: string): boolean =>
  /^(?:\..+|__pycache__|node_modules)$|~$|\.(?:log|tmp|pid|db|sqlite3?)(?:-\w+)?$/.test(name);

/** Calls back when an App's HTML file or the server's source has changed. Vite follows the rest of an App. */
export function watchSources(
  { watcher, config: { root, logger } }: ViteDevServer,
  { server, apps, types }: Settings,
  onChange: (changed: "server" | "document") => void,
): void {
  const sources = server.watch.map((path) => resolve(root, path));
  const documents = apps.map((path) => resolve(root, path));
  const written = types && resolve(root, types);
  const isSource = (file: string) =>
    // The types are first written to a file whose name starts with theirs.
    !(written && file.startsWith(written)) &&
    // The `..` of a file outside a source counts as a byproduct too.
    sources.some((source) => !relative(source, file).split(sep).some(isByproduct));

  for (const source of sources)
    if (!existsSync(source)) logger.warn(`server.watch: ${source} does not exist.`);
  const timers = new Map<string, NodeJS.Timeout>();
  watcher.add(sources).on("all", (event, path) => {
    const file = resolve(path);
    const changed = documents.includes(file) ? "document" : isSource(file) ? "server" : undefined;
    if (!changed || event.endsWith("Dir")) return;
    clearTimeout(timers.get(changed));
    timers.set(changed, setTimeout(onChange, settleMs, changed));
  });
}
