import { groupBy } from "../../collections.js";
import { bindsSomeone, type Facts, type Operation, type Slot, type Statement } from "../../model/facts.js";
import { bothSides, otherSide, type Pair } from "../change.js";

export const wireName = (fact: Slot | Operation): string => ("key" in fact ? fact.key : fact.id);

export const namesIn = ({ spans }: Statement): string[] =>
  spans.flatMap((span) => span.match(/[\w./-]+/g) ?? []);

/**
 * For each key and method that only one version has, the sentences that merely present it. They belong
 * to its finding. A rule, a figure, a platform's limit or a deprecation says more, and has its own.
 */
export function introductionsOf(facts: Pair<Facts>): Pair<Map<string, Statement[]>> {
  const named = bothSides((side) => new Set(facts[side].statements.flatMap(namesIn)));
  const wire = bothSides((side) => new Set([...facts[side].slots, ...facts[side].operations].map(wireName)));
  return bothSides((side) => {
    const other = otherSide(side);
    const isLone = (name: string) =>
      wire[side].has(name) && !wire[other].has(name) && !named[other].has(name);
    const found = facts[side].statements
      .filter((one) => !bindsSomeone(one) && one.numbers.length === 0 && !one.platforms && !one.deprecation)
      .flatMap((statement) =>
        namesIn(statement)
          .filter(isLone)
          .slice(0, 1)
          .map((name) => ({ name, statement })),
      );
    return new Map(
      Array.from(
        groupBy(found, ({ name }) => name),
        ([name, list]) => [name, list.map(({ statement }) => statement)],
      ),
    );
  });
}
