import type { Section } from "./facts.js";

/** The tree of a document's sections. */
export class Topics {
  readonly #sections: ReadonlyMap<string, Section>;

  constructor(sections: readonly Section[]) {
    this.#sections = new Map(sections.map((section) => [section.id, section]));
  }

  get(id: string): Section | undefined {
    return this.#sections.get(id);
  }

  /** `id`, then the sections around it, innermost first. */
  lineage(id: string): string[] {
    const ids = new Set([id]);
    for (const inner of ids) {
      const parent = this.get(inner)?.parent;
      if (parent) ids.add(parent);
    }
    return [...ids];
  }

  top(id: string): string {
    return this.lineage(id).at(-1) ?? id;
  }

  contains(outer: string, inner: string): boolean {
    return this.lineage(inner).includes(outer);
  }
}
