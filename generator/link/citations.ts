import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { spansOf } from "../extract/binding/sentences.js";
import type { Statement } from "../model/facts.js";
import type { Supplements } from "./supplements.js";

export interface Cited {
  statement: Statement;
  reworded: boolean;
}

type Text = string | readonly string[] | undefined;

const citationsIn = (text: Text) =>
  [
    ...[text ?? []]
      .flat()
      .join(" ")
      .matchAll(/([^\s`,@]+)@([\da-z]+)/g),
  ].map(([, id = "", fingerprint]) => ({ id, fingerprint }));

/** Follows `id@fingerprint` from a supplement to the upstream statement that it rests on. */
export class Citations {
  readonly #statements: ReadonlyMap<string, Statement>;

  constructor(statements: readonly Statement[]) {
    this.#statements = new Map(statements.map((statement) => [statement.id, statement]));
  }

  /** The cited statements that the spec still has. */
  follow(text: Text): Cited[] {
    return citationsIn(text).flatMap(({ id, fingerprint }) => {
      const statement = this.#statements.get(id);
      return statement ? [{ statement, reworded: statement.fingerprint !== fingerprint }] : [];
    });
  }

  /** Reports every citation that is malformed, or whose statement is gone or reworded. */
  check({ directives, rows, prose }: Supplements, reporter: Reporter): void {
    const checkText = (text: Text, at: Position) => {
      for (const { id, fingerprint } of citationsIn(text)) {
        const now = this.#statements.get(id)?.fingerprint;
        if (now === undefined) reporter.report("statement-gone", at, { id });
        else if (now !== fingerprint) reporter.report("statement-reworded", at, { id, fingerprint: now });
      }
    };
    const resting = [
      ...Object.values(directives).flat(),
      ...Object.values(rows)
        .flat()
        .map(({ cells, at }) => ({ restsOn: cells.get("rests on")?.split(","), at })),
    ];
    for (const { restsOn = [], at } of resting) {
      const malformed = [restsOn].flat().find((text) => /\w/.test(text) && citationsIn(text).length === 0);
      if (malformed) {
        reporter.report("bad-directive", at, {
          problem: `"${malformed.trim()}" is not of the form id@fingerprint`,
        });
      }
      checkText(restsOn, at);
    }
    for (const { text, at } of prose) checkText(spansOf(text), at);
  }
}
