import { isRecord } from "@extgen/sdk/internal";
import type { Secrets } from "../../core/secrets.js";
import type { FrameDocument } from "../sandbox/frame.js";

/** Masks secrets, which a server may echo anywhere, in text and in JSON. */
export class Redactor {
  readonly #secrets: Secrets;
  readonly #onFirstMask: (() => void) | undefined;
  #hasMasked = false;

  constructor(secrets: Secrets, onFirstMask?: () => void) {
    this.#secrets = secrets;
    this.#onFirstMask = onFirstMask;
  }

  text(text: string): string {
    const masked = this.#secrets.hideIn(text);
    if (!this.#hasMasked && masked !== text) {
      this.#hasMasked = true;
      this.#onFirstMask?.();
    }
    return masked;
  }

  json(value: unknown, indent?: number): string {
    if (this.#secrets.isEmpty) return JSON.stringify(value, null, indent);
    return JSON.stringify(
      value,
      (_key, item: unknown) => (typeof item === "string" ? this.text(item) : this.#keysMasked(item)),
      indent,
    );
  }

  document({ html, policy, port }: FrameDocument): FrameDocument {
    return { html: this.text(html), policy: this.text(policy), port };
  }

  /** Whether `text` may hold a mask that came from here. */
  findsMaskIn(text: string): boolean {
    return this.#hasMasked && /\[(?:header|url)\]/.test(text);
  }

  #keysMasked(item: unknown): unknown {
    if (!isRecord(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, value]) => [this.text(key), value]));
  }
}
