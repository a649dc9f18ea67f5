import { createHash } from "node:crypto";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Code, Reporter, Values } from "../diagnostics/reporter.js";
import type { CodeBlock } from "../markdown/document.js";

/** A type, or one field of it. */
export interface Place {
  type: string;
  path: string[];
  block: CodeBlock;
}

export interface UnreadPart extends Place {
  reason: string;
  fingerprint: string;
  at: Position;
}

/** Reports what is left out, once each, and lists it so that a diff can tell when it changes. */
export class UnreadParts {
  readonly #parts = new Map<string, UnreadPart>();

  constructor(readonly reporter: Reporter) {}

  /** `text` is what stands in the document, and `warning` says why it is left out. */
  add<C extends Code>(
    place: Place,
    text: string,
    ...warning: [code: C, at: Position, values: Values<C>]
  ): void {
    const [code, at] = warning;
    const key = [code, at.source.file, at.line, at.column, place.type, ...place.path].join("\n");
    if (this.#parts.has(key)) return;
    this.reporter.report(...warning);
    const fingerprint = createHash("sha256").update(text.replace(/\s+/g, "")).digest("hex").slice(0, 12);
    this.#parts.set(key, { ...place, reason: code, fingerprint, at });
  }

  get all(): UnreadPart[] {
    return [...this.#parts.values()];
  }
}

/** The start of a warning about `place`, which says what becomes of it. */
export const outcomeAt = ({ type, path }: Pick<Place, "type" | "path">): string =>
  path.length === 0 ? `${type} is left out` : `${[type, ...path].join(".")} takes any value`;
