const definition = /^[ \t>]*\[(?!\^)([^[\]]{1,999})\]:\s*<?([^\s>]+)>?(?:\s+["'(].*|\s*)$/;

const keyOf = (label: string): string => label.trim().replace(/\s+/g, " ").toLowerCase();

/** The link definitions of a whole document, which each of its pieces may use. */
export class References {
  readonly #targets = new Map<string, string>();

  constructor(lines: readonly string[]) {
    for (const [index, line] of lines.entries()) {
      if (!line.includes("]:")) continue;
      const [, label, target] =
        definition.exec(line) ?? definition.exec(`${line} ${lines[index + 1] ?? ""}`) ?? [];
      if (label && target && !this.#targets.has(keyOf(label))) this.#targets.set(keyOf(label), target);
    }
  }

  targetOf(label: string): string | undefined {
    return this.#targets.get(keyOf(label));
  }

  /** `text`, then a definition for each label in it: remark sees no link without one. */
  withDefinitions(text: string): string {
    if (this.#targets.size === 0) return text;
    const labels = new Set([...text.matchAll(/\[([^[\]]+)\]/g)].map(([, label = ""]) => keyOf(label)));
    const used = [...labels].filter((label) => this.#targets.has(label));
    return [text, ...used.map((label) => `[${label}]: #`)].join("\n\n");
  }
}
