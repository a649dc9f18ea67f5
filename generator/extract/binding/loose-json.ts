import type { Json, Path } from "../../schema/schema.js";

/** A value as specs write it: JSON with comments and ellipses, or pseudo-code that has types among its values. */
export interface Sketch {
  /** Without what is elided or typed. Absent when that is all of it. */
  value?: Json;
  members?: Map<string, Sketch>;
  items?: Sketch[];
  /** The TypeScript that stands in place of a value. */
  code?: string;
  /** Whether its key has a question mark. */
  optional?: boolean;
  /** Whether `value` is all of it, so that it can be checked. */
  exact: boolean;
}

export const maxDepth = 100;
export class TooDeep extends Error {}

const trivia = /(?:\s+|\/\/.*|\/\*[^]*?(?:\*\/|$)|#(?= ).*)*/y;
const ellipsis = /\.\.\.|…/;
const elision = /(?:"(?:\.\.\.|…)"(?:\s*:\s*"[^"\n]*")?|(?:\.\.\.|…)[\w ]*(?:\.\.\.|…)?)/y;
const quoted = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[“”][^“”"\n]*[“”"]/y;
const bareKey = /[\w$][\w$./-]*/y;
const literal = /(?:-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|true|false|null)(?![\w.])/iy;
const continuesType = /\s*[|&]|\[\]/y;
const codeToken = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"|'[^'\n]*'|=>|\n\s*[|&]|[|&]\s*|[^]/y;
const placeholder = /^(?:<|\.\.\.|…|$)/;

function unquoted(text: string): string {
  try {
    return JSON.parse(text) as string;
  } catch {
    return text.slice(1, -1);
  }
}

/** Reads values out of a text, and never fails but for depth. What it had to mend is in `slips`. */
export class SketchReader {
  offset = 0;
  readonly slips: { offset: number; problem: string }[] = [];
  /** How often an ellipsis, in a comment or not, has said that something is left out. */
  #elisions = 0;

  constructor(readonly text: string) {}

  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    const [match] = pattern.exec(this.text) ?? [];
    this.offset += match?.length ?? 0;
    return match;
  }

  #slip(problem: string): void {
    this.slips.push({ offset: this.offset, problem });
  }

  /** Passes white space and comments, and gives the character after them. */
  peek(): string | undefined {
    if (ellipsis.test(this.#take(trivia) ?? "")) this.#elisions++;
    return this.text[this.offset];
  }

  #string(): string | undefined {
    if (/[“”]/.test(this.text[this.offset] ?? "")) this.#slip("curly quotes");
    const text = this.#take(quoted);
    return text && unquoted(text);
  }

  /** Passes to the end of the member or item. */
  #passCode(): void {
    for (let depth = 0, next = this.text[this.offset]; next; next = this.text[this.offset]) {
      const start = this.offset;
      const token = this.#take(codeToken) ?? "";
      if (depth === 0 && /^[,;\n}\]]$/.test(token)) return void (this.offset = start);
      if (/^[{[(<]$/.test(token)) depth++;
      else if (depth > 0 && /^[}\])>]$/.test(token)) depth--;
    }
  }

  /** Calls `entry` for each member or item up to `close`, and tells whether none was left out. */
  #entries(close: string | undefined, entry: () => void): boolean {
    const before = this.#elisions;
    let separated = true;
    for (let next = this.peek(); next !== close; next = this.peek()) {
      if (next === undefined || next === "}" || next === "]") {
        this.#slip("a bracket that is not closed");
        if (close === undefined) this.offset++;
        return false;
      }
      const start = this.offset;
      if (next === "," || next === ";") separated = Boolean(++this.offset);
      else if (this.#take(elision)) separated = Boolean(++this.#elisions);
      else {
        if (!separated) this.#slip("a missing comma");
        entry();
        separated = false;
        if (this.offset === start) this.offset++;
      }
    }
    this.offset++;
    return this.#elisions === before;
  }

  /** The members up to `close`, or with none up to the end of the text. */
  object(close: "}" | undefined, depth = 0): Sketch {
    const members = new Map<string, Sketch>();
    let whole = true;
    const closed = this.#entries(close, () => {
      const key = this.#string() ?? this.#take(bareKey);
      const colon = this.#take(/\s*\??\s*:/y);
      if (key !== undefined && colon) {
        members.set(key, { ...this.value(depth + 1), ...(colon.includes("?") && { optional: true }) });
        return;
      }
      whole = false;
      this.#slip("text that is no member");
      this.#passCode();
    });
    const known = [...members].flatMap(([key, { value }]) => (value === undefined ? [] : [[key, value]]));
    const exact = closed && whole && [...members.values()].every((each) => each.exact && !each.optional);
    return { value: Object.fromEntries(known) as Json, members, exact };
  }

  #array(depth: number): Sketch {
    const items: Sketch[] = [];
    const closed = this.#entries("]", () => items.push(this.value(depth + 1)));
    const value = items.flatMap((item) => (item.value === undefined ? [] : [item.value]));
    return { value, items, exact: closed && items.every(({ exact }) => exact) };
  }

  #plain(depth: number): Sketch | undefined {
    if (this.#take(/\{/y)) return this.object("}", depth);
    if (this.#take(/\[/y)) return this.#array(depth);
    const text = this.#string();
    if (text !== undefined) return { value: text, exact: true };
    const word = this.#take(literal)?.toLowerCase();
    if (word === undefined) return undefined;
    return { value: /\d/.test(word) ? Number(word) : (JSON.parse(word) as Json), exact: true };
  }

  value(depth = 0): Sketch {
    if (depth > maxDepth) throw new TooDeep();
    this.peek();
    const start = this.offset;
    const plain = this.#plain(depth);
    continuesType.lastIndex = this.offset;
    if (plain && (depth === 0 || !continuesType.test(this.text))) return plain;
    this.#passCode();
    const code = this.text.slice(start, this.offset).trim();
    return placeholder.test(code) ? { exact: false } : { code, exact: false };
  }
}

/** The sketch of a plain value. */
export const sketchOf = (value: Json): Sketch => new SketchReader(JSON.stringify(value)).value();

export const sketchAt = (root: Sketch | undefined, path: Readonly<Path>): Sketch | undefined =>
  path.reduce(
    (node, step) => (typeof step === "number" ? node?.items?.[step] : node?.members?.get(step)),
    root,
  );

export const keysOf = (sketch: Sketch | undefined): string[] => [...(sketch?.members?.keys() ?? [])];

export function textAt(sketch: Sketch | undefined, ...path: string[]): string | undefined {
  const value = sketchAt(sketch, path)?.value;
  return typeof value === "string" ? value : undefined;
}

/** Calls `visit` on `node` and all within it, outermost first, with the nodes around each. It returns false to go no deeper. */
export function walkSketch(
  node: Sketch,
  visit: (node: Sketch, path: Path, around: readonly Sketch[]) => boolean,
  path: Path = [],
  around: readonly Sketch[] = [],
): void {
  const children = visit(node, path, around) ? (node.members ?? node.items?.entries()) : undefined;
  if (!children) return;
  const inside = [...around, node];
  for (const [step, child] of children) walkSketch(child, visit, [...path, step], inside);
}
