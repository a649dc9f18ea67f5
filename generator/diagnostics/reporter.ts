import { catalogue } from "./catalogue/index.js";
import type { Diagnostic, DiagnosticKind, Position } from "./diagnostic.js";

type Catalogue = typeof catalogue;
export type Code = keyof Catalogue;

type Placeholders<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ?
      | (Name extends Lowercase<Name> ? (Name extends "" | `${string} ${string}` ? never : Name) : never)
      | Placeholders<Rest>
  : never;
export type Values<C extends Code> = Record<
  Placeholders<Catalogue[C]["message"]> | Placeholders<Catalogue[C]["fix"]>,
  string | number
>;

/** Collects diagnostics, so that one run reports them all. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];

  report<C extends Code>(code: C, at: Position | undefined, values: Values<C>): void {
    const { severity, message, fix }: DiagnosticKind = catalogue[code];
    const filled: Record<string, string | number> = values;
    const fill = (text: string) => text.replace(/\{([a-z]+)\}/g, (_, name: string) => String(filled[name]));
    this.diagnostics.push({ code, severity, message: fill(message), fix: fill(fix), at });
  }

  get failed(): boolean {
    return this.diagnostics.some((diagnostic) => diagnostic.severity === "error");
  }
}
