import { kebabCase } from "change-case";
import { bindsSomeone, levels, parties } from "../model/facts.js";
import { enforcers, type Rule } from "../model/model.js";
import type { Grouping } from "./extensions.js";
import type { Linking } from "./linking.js";
import { Names } from "./names.js";
import type { Row } from "./supplements.js";

/** The words of a cell, each of which must be one of `allowed`. */
function choices<Word extends string>(
  { cells, at }: Row,
  column: string,
  allowed: readonly Word[],
  { reporter }: Linking,
) {
  const words: string[] = cells.get(column)?.match(/[\w-]+/g) ?? [];
  const unknown = words.find((word) => word !== "nothing" && !allowed.some((known) => known === word));
  if (unknown)
    reporter.report("bad-directive", at, { problem: `"${unknown}" is not one of ${allowed.join(", ")}` });
  return allowed.filter((word) => words.includes(word));
}

function statedRule(row: Row, { extensionOf, extensions }: Grouping, linking: Linking): Rule {
  const { name, cells } = row;
  const statements = linking.citations.follow(cells.get("rests on")).map(({ statement }) => statement);
  const [former] = linking.citations
    .sectionsOf(cells.get("rests on"))
    .filter((id) => linking.extract.sections.some((known) => known.id === id));
  const section = statements[0]?.section ?? former ?? "";
  const [extension] = choices(
    row,
    "extension",
    extensions.map((each) => each.name),
    linking,
  );
  const strongest = levels.find(
    (level) => level !== "may" && statements.some((statement) => statement.level === level),
  );
  return {
    name,
    level: choices(row, "level", levels, linking)[0] ?? strongest ?? "must",
    actor: choices(row, "actor", parties, linking)[0] ?? statements.find(({ actor }) => actor)?.actor,
    summary: cells.get("summary"),
    statements: statements.map(({ id }) => id),
    section,
    extension: extension ?? extensionOf(section),
    enforcedBy: choices(row, "enforced by", enforcers, linking),
    note: cells.get("how") || undefined,
  };
}

/** The rules that supplements account for, then one for each binding statement that they leave out. */
export function linkRules(grouping: Grouping, linking: Linking): Rule[] {
  const { extract, supplements, reporter } = linking;
  const names = new Names("rule", reporter, (name) => /^[a-z\d]+(?:-[a-z\d]+)*$/.test(name));
  const stated = supplements.rows.rule
    .filter(({ name, at }) => names.claim(name, at))
    .map((row) => statedRule(row, grouping, linking));
  const accounted = new Set(stated.flatMap(({ statements }) => statements));
  const left = extract.statements.filter(
    (statement) => bindsSomeone(statement) && !accounted.has(statement.id),
  );
  const unstated = left.map(({ id, fingerprint, level = "must", actor, text, section, at }): Rule => {
    const name = names.invent(kebabCase(id.replace(/[^ -~]/g, "")) || "rule");
    // A spec with no rules table makes no claims, and its coverage page says so.
    if (stated.length > 0) reporter.report("unaccounted-rule", at, { id, fingerprint, name });
    return {
      name,
      level,
      actor,
      summary: text,
      statements: [id],
      section,
      extension: grouping.extensionOf(section),
      enforcedBy: [],
    };
  });
  return [...stated, ...unstated];
}
