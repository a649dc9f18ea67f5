import { isRecord } from "@extgen/sdk/runtime";
import { Secrets } from "../../core/secrets.js";
import type { ServerSource } from "../../core/server-source.js";

/** A value such as `1` or `production` is also ordinary data, and masking it there would corrupt an App. */
const looksLikeKey = (part: string): boolean => part.length >= (/\d/.test(part) ? 8 : 20);

/** Masks the values of the server's headers, which a server may echo anywhere. */
export class Redactor {
  readonly #secrets: Secrets;

  /** `prose` is only read by the user. `data` is what the page and the Apps compute with. */
  constructor(server: ServerSource, use: "prose" | "data") {
    this.#secrets = new Secrets(server, use === "data" ? looksLikeKey : undefined);
  }

  text(text: string): string {
    return this.#secrets.hideIn(text);
  }

  /** `finish` sees each string after it has been masked. */
  json(value: unknown, indent?: number, finish = (text: string) => text): string {
    return JSON.stringify(
      value,
      (_key, item: unknown) => (typeof item === "string" ? finish(this.text(item)) : this.#keysMasked(item)),
      indent,
    );
  }

  #keysMasked(item: unknown): unknown {
    if (this.#secrets.isEmpty || !isRecord(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, value]) => [this.text(key), value]));
  }
}
