import { distinct } from "../../collections.js";
import type { SupportTable } from "../../model/facts.js";

const separator = /,? (?:and|or|&) (?:on )?|, |\//i;
const longestList = 6;

/** Recognises the columns of a document's platform tables in its prose. */
export class Platforms {
  readonly #ids = new Map<string, string[]>();
  readonly #titles = new Map<string, string>();

  constructor(tables: readonly SupportTable[]) {
    for (const { id, title } of tables.flatMap((table) => (table.platforms ? table.columns : []))) {
      this.#ids.set(title.toLowerCase(), [id]);
      this.#titles.set(id, title);
    }
    const phones = ["ios", "android"].flatMap((name) => this.#ids.get(name) ?? []);
    if (phones.length > 0 && !this.#ids.has("mobile")) this.#ids.set("mobile", phones);
  }

  /** The ids of a list such as "iOS and Android", when it names nothing else. */
  private named(list: string): string[] | undefined {
    const names = list.toLowerCase().split(separator);
    const ids = names.map((name) => this.#ids.get(name) ?? this.#ids.get(name.replace(/^the | apps?$/g, "")));
    return ids.every((id) => id !== undefined) ? distinct(ids.flat()).sort() : undefined;
  }

  /** The longest list of platforms that `words` start with, and what follows it. */
  private leadingList(words: string): { ids: string[]; rest: string } | undefined {
    const head = words.slice(0, 20 * longestList);
    const lower = head.toLowerCase();
    if (![...this.#ids.keys()].some((name) => lower.includes(name))) return undefined;
    const ends = [...head.matchAll(/\w\b/g)].map(({ index }) => index + 1);
    for (const end of ends.slice(0, 2 * longestList).reverse()) {
      const ids = this.named(words.slice(0, end));
      if (ids) return { ids, rest: words.slice(end) };
    }
    return undefined;
  }

  /** Takes "On Web:", "iOS only:" or "On Web," from the start. With a colon it is a label for all that follows. */
  takePrefix(words: string): { ids: string[]; rest: string; label: boolean } | undefined {
    if (this.#ids.size === 0) return undefined;
    const [opening = ""] = /^(?:on|for|in) /i.exec(words) ?? [];
    const list = this.leadingList(words.slice(opening.length));
    const close = list && /^(?: only)?(:|,| [-–—]|$) ?/.exec(list.rest);
    if (!close || (close[1] === "," && !opening)) return undefined;
    return { ids: list.ids, rest: list.rest.slice(close[0].length), label: close[1] !== "," };
  }

  /** Takes "on iOS or Android" from the end. "Only on" and "except on" speak of the other platforms too. */
  takeSuffix(words: string): { ids: string[]; rest: string } | undefined {
    const [first, ...others] = [...words.matchAll(/ on /gi)].flatMap(({ index }) => {
      const list = this.#ids.size > 0 && this.leadingList(words.slice(index + 4));
      return list ? [{ ...list, index }] : [];
    });
    if (!first || others.length > 0 || !/^\.?$/.test(first.rest)) return undefined;
    const rest = words.slice(0, first.index);
    return /\b(?:only|except|as|than|but not)\b/i.test(rest) ? undefined : { ids: first.ids, rest };
  }

  label(ids: readonly string[]): string {
    return `On ${ids.map((id) => this.#titles.get(id)).join(" and ")}:`;
  }
}
