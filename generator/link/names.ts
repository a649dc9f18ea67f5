import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { isIdentifier, isReservedWord } from "../emit/code-text.js";

/** With one of these, an object would be awaited, or lose its prototype. */
const magicMembers = new Set(["then", "constructor", "__proto__"]);

/** Whether it can follow a dot, as `delete` can. */
export const isMemberName = (text: string): boolean => isIdentifier(text) && !magicMembers.has(text);

const isName = (text: string): boolean => isMemberName(text) && !isReservedWord(text);

/** Hands out names that are unique within one kind of thing. */
export class Names {
  readonly #taken = new Set<string>();

  constructor(
    private readonly kind: string,
    private readonly reporter: Reporter,
    private readonly isValid: (name: string) => boolean = isName,
  ) {}

  /** Takes a name that a person chose. */
  claim(name: string, at: Position | undefined): boolean {
    const free = this.isValid(name) && !this.#taken.has(name);
    if (!free) this.reporter.report("name-taken", at, { name, kind: this.kind });
    this.#taken.add(name);
    return free;
  }

  /** Takes the first of `wishes` that is free, or else the last with a number. */
  invent(...wishes: string[]): string {
    const usable = wishes.map((wish) => (this.isValid(`${wish}2`) ? wish : `_${wish.replace(/\W/g, "")}`));
    let name = usable.find((wish) => this.isValid(wish) && !this.#taken.has(wish));
    for (let number = 2; name === undefined || this.#taken.has(name); number++)
      name = `${usable.at(-1)}${number}`;
    this.#taken.add(name);
    return name;
  }
}
