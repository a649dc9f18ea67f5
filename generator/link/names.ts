import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { isIdentifier } from "../emit/code-text.js";

const reserved = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield
  then constructor __proto__`.split(/\s+/),
);

const isName = (text: string): boolean => isIdentifier(text) && !reserved.has(text);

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
