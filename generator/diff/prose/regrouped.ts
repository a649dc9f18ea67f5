import { distinct, groupBy } from "../../collections.js";
import { termList } from "../../extract/prose/terms.js";
import type { Statement } from "../../model/facts.js";
import { otherSide, type Pair, sides } from "../change.js";
import { amountsOf } from "./differences.js";

const longestRun = 4;

/** What a run of sentences says together. */
function contentOf(run: readonly Statement[]): string {
  const all = (of: (statement: Statement) => string[]) => distinct(run.flatMap(of)).sort();
  return JSON.stringify([
    all(termList),
    run.flatMap(amountsOf),
    all(({ platforms }) => [String(platforms)]),
    all(({ deprecation }) => (deprecation ? ["deprecated"] : [])),
  ]);
}

/** Of the statements that have no equal, those that were only split into several sentences, or joined into one. */
export function regrouped(unsettled: Pair<Statement[]>): Set<Statement> {
  const found = new Set<Statement>();
  for (const side of sides) {
    const wholes = groupBy(unsettled[otherSide(side)], (whole) => contentOf([whole]));
    const parts = unsettled[side];
    for (const [start, { section }] of parts.entries()) {
      for (let length = 2; length <= longestRun; length++) {
        const run = parts.slice(start, start + length);
        if (run.length < length || run.some((part) => part.section !== section || found.has(part))) break;
        // A part that says it all makes the others repeats, which is another change.
        const content = contentOf(run);
        const whole = run.some((part) => contentOf([part]) === content)
          ? undefined
          : wholes.get(content)?.pop();
        for (const statement of whole ? [whole, ...run] : []) found.add(statement);
      }
    }
  }
  return found;
}
