import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { spansOf } from "../extract/binding/sentences.js";
import type { Facts, Statement } from "../model/facts.js";
import type { Supplements } from "./supplements.js";

export interface Cited {
  statement: Statement;
  reworded: boolean;
}

type Text = string | readonly string[] | undefined;

const citation = /([^\s`",@]+)@([\da-z]+)/g;

const citationsIn = (text: Text) =>
  [...[text ?? []].flat().join(" ").matchAll(citation)].map(([, id = "", fingerprint]) => ({
    id,
    fingerprint,
  }));

/** What becomes of a table's row whose statement is gone. */
const effects: Partial<Record<string, string>> = {
  gap: "The gap now applies to no platform.",
  rule: "The rule is still enforced.",
};

/** The statements, and then each comment of a type as a statement with an id such as `Pin.label`. */
export const citablesOf = ({ statements, types }: Pick<Facts, "statements" | "types">): Statement[] => [
  ...statements,
  ...types.flatMap(({ name, comments = [], section, at }) =>
    comments.flatMap(({ path, fingerprint, text }): Statement[] => {
      const id = [name, ...path].join(".");
      return fingerprint
        ? [{ id, fingerprint, text, spans: [], numbers: [], section, origin: "comment", at }]
        : [];
    }),
  ),
];

/** Where to read a statement. A comment has only its type's position, so its line is looked for near that. */
function whereIs({ at, origin, text = "" }: Statement): string {
  if (!at) return "";
  if (origin !== "comment") return ` at ${at.source.file}:${at.line}`;
  const lines = at.source.text.split("\n");
  const holds = (line: string) => line.includes(text.slice(0, 24));
  const line = holds(lines[at.line - 2] ?? "")
    ? at.line - 1
    : at.line + Math.max(0, lines.slice(at.line - 1).findIndex(holds));
  return ` at ${at.source.file}:${line}`;
}

/** Follows `id@fingerprint` from a supplement to the upstream statement that it rests on. */
export class Citations {
  readonly #statements: ReadonlyMap<string, Statement>;

  constructor(facts: Pick<Facts, "statements" | "types">) {
    this.#statements = new Map(citablesOf(facts).map((statement) => [statement.id, statement]));
  }

  /** The cited statements that the spec still has. */
  follow(text: Text): Cited[] {
    return citationsIn(text).flatMap(({ id, fingerprint }) => {
      const statement = this.#statements.get(id);
      return statement ? [{ statement, reworded: statement.fingerprint !== fingerprint }] : [];
    });
  }

  /** `text` with the present fingerprint in each citation of a statement that the spec still has. */
  renewed(text: string): string {
    return text.replace(citation, (whole, id: string) => {
      const now = this.#statements.get(id);
      return now ? `${id}@${now.fingerprint}` : whole;
    });
  }

  /** The sections that the cited ids were made from, which outlive their statements. */
  sectionsOf(text: Text): string[] {
    return citationsIn(text).map(({ id }) => id.slice(0, id.lastIndexOf("/")));
  }

  /** Reports every citation that is malformed, or whose statement is gone or reworded. */
  check({ directives, rows, prose }: Supplements, reporter: Reporter): void {
    const checkText = (
      text: Text,
      at: Position,
      effect = "What rests on it still applies, as far as it can.",
    ) => {
      for (const { id, fingerprint } of citationsIn(text)) {
        const now = this.#statements.get(id);
        if (!now) reporter.report("citation-gone", at, { id, effect });
        else if (now.fingerprint !== fingerprint) {
          reporter.report("statement-reworded", at, {
            id,
            fingerprint: now.fingerprint,
            where: whereIs(now),
          });
        }
      }
    };
    const resting: { restsOn?: Text; at: Position; effect?: string }[] = [
      ...Object.values(directives).flat(),
      ...Object.entries(rows).flatMap(([kind, list]) =>
        list.map(({ cells, at }) => ({
          restsOn: cells.get("rests on")?.split(","),
          at,
          effect: effects[kind],
        })),
      ),
    ];
    for (const { restsOn = [], at, effect } of resting) {
      const malformed = [restsOn].flat().find((text) => /\w/.test(text) && citationsIn(text).length === 0);
      if (malformed) {
        reporter.report("bad-directive", at, {
          problem: `"${malformed.trim()}" is not of the form id@fingerprint`,
        });
      }
      checkText(restsOn, at, effect);
    }
    for (const { text, at } of prose) checkText(spansOf(text), at, "Only a remark cites it here.");
  }
}
