import { messageOf } from "@extgen/sdk/internal";
import type { PageState } from "../protocol/state.js";
import type { Journal } from "./journal.js";
import type { PageLink } from "./page-link.js";

/** Changes within this time reach the page as one. */
const batchMs = 15;

/** Keeps the page current, with the new lines of the log and the parts of the state that differ. */
export class PageFeed {
  readonly #page: PageLink;
  readonly #journal: Journal;
  readonly #draw: () => PageState;
  readonly #sentParts = new Map<string, string>();
  #sentLine = 0;
  #timer: NodeJS.Timeout | undefined;
  #isStopped = false;

  constructor(page: PageLink, journal: Journal, draw: () => PageState) {
    this.#page = page;
    this.#journal = journal;
    this.#draw = draw;
  }

  /** For a page that has just connected. */
  startOver(): void {
    this.#sentParts.clear();
    this.#sentLine = 0;
    this.flush();
  }

  schedule(): void {
    if (!this.#isStopped) this.#timer ??= setTimeout(() => this.flush(), batchMs);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#page.isOpen || this.#isStopped) return;
    const lines = this.#journal.after(this.#sentLine);
    if (lines.length > 0) this.#page.send({ type: "log", lines });
    this.#sentLine = lines.at(-1)?.id ?? this.#sentLine;
    const changed = Object.entries(this.#state()).filter(([name, part]) => {
      const [sent, json] = [this.#sentParts.get(name), JSON.stringify(part)];
      this.#sentParts.set(name, json);
      return json !== sent;
    });
    if (changed.length > 0) this.#page.send({ type: "state", state: Object.fromEntries(changed) });
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  /** A registered family's panels are someone else's code, and this runs from a timer. */
  #state(): Partial<PageState> {
    try {
      return this.#draw();
    } catch (error) {
      return { failure: `The host's panels can't be drawn: ${messageOf(error)}` };
    }
  }
}
