import { distinct } from "../collections.js";
import type { Gap } from "../model/model.js";
import type { Grouping } from "./extensions.js";
import type { Linking } from "./linking.js";
import { Names } from "./names.js";

/** Each footnoted limit, on the platforms that its statement names. One that upstream lifted keeps its name, which code asks for. */
export function linkGaps(
  { extensions, extensionOf }: Grouping,
  { extract, supplements, citations, reporter }: Linking,
): Gap[] {
  const names = new Names("gap", reporter);
  const gaps = supplements.rows.gap.map(({ name, cells, at }): Gap => {
    names.claim(name, at);
    const statements = citations.follow(cells.get("rests on")).map(({ statement }) => statement);
    const platforms = distinct(statements.flatMap((statement) => statement.platforms ?? []));
    if (statements.length > 0 && platforms.length === 0) {
      reporter.report("supplement-contradicts", at, { problem: "the statement is limited to no platform" });
    }
    return {
      name,
      platforms,
      doc: cells.get("doc") ?? "",
      extension: extensionOf(statements[0]?.section ?? citations.sectionsOf(cells.get("rests on"))[0] ?? ""),
    };
  });
  if (gaps.length === 0) return gaps;
  const at = extract.tables.find(({ platforms }) => platforms)?.at;
  for (const { name, support = {} } of extensions) {
    for (const [platform, cell] of Object.entries(support)) {
      const explained = gaps.some((gap) => gap.extension === name && gap.platforms.includes(platform));
      if (cell === "partial" && !explained)
        reporter.report("unexplained-gap", at, { extension: name, platform });
    }
  }
  return gaps;
}
