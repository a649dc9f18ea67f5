import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Reporter } from "../diagnostics/reporter.js";

/** `blocked` has been reported. */
export type Entry = "absent" | "file" | "folder" | "blocked";

const isPlain = (path: string) =>
  path.split("/").every((step) => step !== "" && step !== "." && step !== ".." && !/[\\:\p{Cc}]/u.test(step));

/** Looks at paths in the output folder, and refuses any that could lead out of it. */
export class Survey {
  readonly #entries = new Map<string, Entry>([[".", "folder"]]);

  constructor(
    private readonly folder: string,
    private readonly reporter: Reporter,
  ) {}

  entryAt(path: string): Entry {
    if (isPlain(path)) return this.#remembered(path);
    this.reporter.report("output-path-unsafe", undefined, { path });
    return "blocked";
  }

  /** Whether the file at `path` has this text. */
  holds(path: string, text: string): boolean {
    return this.textAt(path) === text;
  }

  textAt(path: string): string | undefined {
    return this.entryAt(path) === "file" ? readFileSync(join(this.folder, path), "utf8") : undefined;
  }

  #remembered(path: string): Entry {
    const entry = this.#entries.get(path) ?? this.#look(path);
    this.#entries.set(path, entry);
    return entry;
  }

  #look(path: string): Entry {
    const parent = posix.dirname(path);
    const above = this.#remembered(parent);
    if (above === "file") return this.#block(parent, "output-not-ours");
    if (above !== "folder") return above;
    const stats = lstatSync(join(this.folder, path), { throwIfNoEntry: false });
    if (!stats) return "absent";
    if (stats.isFile()) return "file";
    if (stats.isDirectory()) return "folder";
    return this.#block(path, stats.isSymbolicLink() ? "output-through-link" : "output-not-ours");
  }

  #block(path: string, code: "output-not-ours" | "output-through-link"): Entry {
    this.reporter.report(code, undefined, { path: join(this.folder, path) });
    this.#entries.set(path, "blocked");
    return "blocked";
  }
}
