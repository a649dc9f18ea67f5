import { quantitiesOf } from "../text/quantities.js";
import type { Constant } from "../model/model.js";
import type { Linking } from "./linking.js";
import { Names } from "./names.js";
import type { Row } from "./supplements.js";

/**
 * The supplement's figure counts, so that editing it changes the hosts. The exception is a statement
 * that was reworded to another figure: a new spec version then takes effect with no edit.
 */
function limitOf({ name, cells, at }: Row, { citations, reporter }: Linking): Constant {
  const [ours] = quantitiesOf({ numbers: [(cells.get("value") ?? "").replace(/[`,]/g, "")] });
  const cited = citations.follow(cells.get("rests on"));
  const limit = {
    name,
    value: ours?.value ?? 0,
    doc: cells.get("doc") ?? "",
    statements: cited.map(({ statement }) => statement.id),
  };
  if (!ours || Number.isNaN(ours.value)) {
    reporter.report("bad-directive", at, { problem: "a limit is a number, with its unit if it has one" });
    return limit;
  }
  for (const { statement, reworded } of cited) {
    const theirs = quantitiesOf(statement)
      .filter(({ unit }) => unit === ours.unit)
      .map(({ value }) => value);
    if (theirs.length === 0 || theirs.includes(ours.value)) continue;
    if (reworded && theirs.length === 1) limit.value = theirs[0] ?? limit.value;
    reporter.report("limit-differs", at, {
      name,
      ours: ours.value,
      theirs: theirs.join(" or "),
      used: limit.value,
    });
  }
  return limit;
}

export function linkLimits(linking: Linking): Constant[] {
  const names = new Names("limit", linking.reporter);
  return linking.supplements.rows.limit
    .filter(({ name, at }) => names.claim(name, at))
    .map((row) => limitOf(row, linking));
}

export function linkConstants({ supplements, citations, reporter }: Linking): Constant[] {
  const names = new Names("constant", reporter);
  return supplements.directives.constant
    .filter(({ constant, at }) => names.claim(constant, at))
    .map(({ constant: name, value, doc, restsOn }) => {
      const statements = citations.follow(restsOn).map(({ statement }) => statement.id);
      return { name, value, doc, statements };
    });
}
