import { basename, resolve } from "node:path";
import type { PreviewPage } from "../../dev/family.js";
import type { Command, Input, Section } from "../../dev/panels.js";
import type { ChatGPTHost } from "../chatgpt-host.js";
import { type ListedEntrypoint, viewersOf } from "../entrypoints.js";
import { nameOf } from "../files/store.js";
import { maxStarters, placeOf } from "./navigation.js";

const maxShown = 12;
/** Watching a tree costs a handle for each folder, so it is listed again, and a large one less often. */
const [shortestPauseMs, pausePerListing] = [1000, 20];

/** The host's files in the sidebar, kept current. */
export class FileList {
  readonly #host: ChatGPTHost;
  readonly #page: PreviewPage;
  #viewers: readonly ListedEntrypoint[] = [];
  /** Those that have a viewer come first. */
  #files: { path: string; hasViewer: boolean }[] = [];
  #query = "";
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(host: ChatGPTHost, page: PreviewPage) {
    this.#host = host;
    this.#page = page;
  }

  async load(entrypoints: readonly ListedEntrypoint[]): Promise<void> {
    this.#viewers = entrypoints.filter(({ type }) => placeOf[type] === "files");
    if (this.#viewers.length > 0) await this.#list();
  }

  section(): Section[] {
    if (this.#viewers.length === 0) return [];
    const query = this.#query.toLowerCase();
    const found = this.#files.filter(({ path }) => path.toLowerCase().includes(query));
    const rows = found.slice(0, maxShown).map(({ path, hasViewer }) => ({
      ...this.#opener(path),
      tooltip: hasViewer ? path : "No file entrypoint takes this file.",
      disabled: !hasViewer,
    }));
    const filter: Input = {
      label: "Find a file",
      value: this.#query,
      run: (text) => void (this.#query = text),
    };
    const input = this.#files.length > maxShown || query ? filter : undefined;
    return [{ title: "Files", rows, input, hint: this.#hintFor(found.length) }];
  }

  starters(): Command[] {
    return this.#files
      .slice(0, maxStarters)
      .flatMap(({ path, hasViewer }) =>
        hasViewer ? [{ ...this.#opener(path), label: `Open ${path}` }] : [],
      );
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  #opener(path: string): Command {
    return { icon: "file", label: path, run: () => this.#host.openFile(path) };
  }

  #hintFor(found: number): string | undefined {
    const { folder } = this.#page.options;
    if (found > 0) return found > maxShown ? `And ${found - maxShown} more.` : undefined;
    return folder === undefined && !this.#query
      ? "Start the preview with --folder to open files."
      : `No such files in ${folder === undefined ? "the host" : basename(resolve(folder))}.`;
  }

  async #list(): Promise<void> {
    const start = performance.now();
    // A folder that has been removed is empty until it is back.
    const paths = await this.#host.files.list().catch(() => []);
    this.#files = paths
      .map((path) => ({ path, hasViewer: viewersOf(nameOf(path), this.#viewers).length > 0 }))
      .sort((a, b) => Number(b.hasViewer) - Number(a.hasViewer));
    this.#page.changed();
    clearTimeout(this.#timer);
    const pauseMs = Math.max(shortestPauseMs, (performance.now() - start) * pausePerListing);
    if (!this.#isClosed) this.#timer = setTimeout(() => void this.#list(), pauseMs);
  }
}
