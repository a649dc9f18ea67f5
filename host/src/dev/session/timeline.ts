import type { Params } from "@extgen/sdk/internal";
import type { View } from "../../core/view.js";

/** A call that mounts no App, or has yet to. */
export interface Call {
  readonly id: string;
  readonly title: string;
  readonly thread: string | undefined;
  result?: Params;
  error?: string;
}

const maxCalls = 200;

/** The order of the conversation, and which view is in front of it. The host knows neither. */
export class Timeline {
  #calls: Call[] = [];
  readonly #places = new Map<string, number>();
  readonly #reserved = new Set<View>();
  #lastPlace = 0;
  #front: View | undefined;
  #tabs: readonly View[] = [];

  get calls(): readonly Call[] {
    return this.#calls;
  }

  get front(): View | undefined {
    return this.#front;
  }

  addCall(title: string, thread: string | undefined): Call {
    const call = { id: `call-${++this.#lastPlace}`, title, thread };
    this.#calls = [...this.#calls.slice(1 - maxCalls), call];
    return call;
  }

  removeCall(call: Call): void {
    this.#calls = this.#calls.filter((other) => other !== call);
  }

  /** With no view, or one that is not fullscreen, the conversation shows. */
  show(view: View | undefined): void {
    this.#front = view;
  }

  /** Which of the fullscreen views is in front. One that has just joined them comes to it. */
  frontAmong(tabs: readonly View[]): View | undefined {
    const chosen = tabs.find((view) => view === this.#front);
    this.#front =
      chosen && !this.#tabs.includes(chosen)
        ? chosen
        : (tabs.findLast((view) => !this.#tabs.includes(view)) ?? chosen);
    this.#tabs = tabs;
    return this.#front;
  }

  /** Each item stands after all that was seen before it. */
  inOrder<Item extends { id: string }>(items: readonly Item[]): Item[] {
    return items
      .map((item) => ({ item, place: this.#placeOf(item.id) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }

  /**
   * Until the returned function is called, a new view of the same tool takes the place of `old`. That must
   * be known when it is first drawn, since a frame can't be moved.
   */
  reserve(old: View): () => void {
    this.#reserved.add(old);
    return () => void this.#reserved.delete(old);
  }

  /** Call this for each view before it is put in order. */
  place(view: View): void {
    if (this.#places.has(view.id)) return;
    const old = [...this.#reserved].find(({ tool }) => tool.name === view.tool.name);
    if (!old) return;
    this.#places.set(view.id, this.#placeOf(old.id));
    // Of several that wait, each gets its turn.
    this.#reserved.delete(old);
    this.#reserved.add(old);
  }

  #placeOf(id: string): number {
    const place = this.#places.get(id) ?? ++this.#lastPlace;
    this.#places.set(id, place);
    return place;
  }
}
