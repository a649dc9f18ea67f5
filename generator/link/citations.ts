import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Statement } from "../model/facts.js";

export interface Cited {
  statement: Statement;
  reworded: boolean;
}

const citation = /([^\s`,@]+)@([\da-z]+)/g;

/** Follows `id@fingerprint` from a supplement to the upstream statement that it rests on. */
export class Citations {
  readonly #statements: ReadonlyMap<string, Statement>;

  constructor(
    statements: readonly Statement[],
    private readonly reporter: Reporter,
  ) {
    this.#statements = new Map(statements.map((statement) => [statement.id, statement]));
  }

  follow(text: string | readonly string[] | undefined, at: Position): Cited[] {
    return [...[text ?? []].flat().join(" ").matchAll(citation)].flatMap(([, id = "", fingerprint]) => {
      const statement = this.#statements.get(id);
      if (!statement) {
        this.reporter.report("statement-gone", at, { id });
        return [];
      }
      const reworded = statement.fingerprint !== fingerprint;
      if (reworded)
        this.reporter.report("statement-reworded", at, { id, fingerprint: statement.fingerprint });
      return [{ statement, reworded }];
    });
  }
}
