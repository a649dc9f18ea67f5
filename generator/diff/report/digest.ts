import { groupBy } from "../../collections.js";
import type { Change } from "../change.js";
import { listed } from "../../text/wording.js";
import { inline } from "../../text/markdown.js";
import { highlightsOf } from "./sentences.js";

const highlightsPerSection = 3;
const mostLines = 30;

const bySection = (changes: readonly Change[]) => [
  ...groupBy(changes, (change) => change.section ?? change.subject),
];

function bullets(title: string, groups: readonly (readonly [section: string, lines: string[]])[]): string[] {
  if (groups.length === 0) return [];
  const shown: string[] = [];
  let left = mostLines;
  for (const [section, lines] of groups) {
    if (left <= 0) break;
    const head = `- **${inline(section)}**`;
    const kept = lines.slice(0, left);
    shown.push(
      kept.length === 1 ? `${head}: ${kept[0]}` : [head, ...kept.map((line) => `  - ${line}`)].join("\n"),
    );
    left -= kept.length;
  }
  const more = groups.reduce((sum, [, lines]) => sum + lines.length, 0) - (mostLines - left);
  return [`**${title}**`, [...shown, ...(more > 0 ? [`- and ${more} more, below`] : [])].join("\n")];
}

const sectionNames = (groups: readonly (readonly [string, Change[]])[]) =>
  inline(
    listed(
      groups.map(([section]) => section),
      "and",
      16,
    ),
  );

/** The paragraphs that sum up changed rules and behaviour, for a reader who unfolds nothing. */
export function digestOf(changes: readonly Change[]): string[] {
  const rules = changes.filter((change) => change.area === "rule");
  // Others may have relied on a MUST, so its end is shown. A SHOULD that ends is only counted.
  const isCounted = (rule: Change) => rule.kind === "removed" && !rule.message.includes("MUST");
  const dropped = rules.filter(isCounted);
  const ruleLine = ({ kind, message, sentences }: Change) => {
    const texts = sentences?.[kind === "removed" ? "old" : "new"] ?? [];
    return (texts.length > 0 && kind === "added" ? texts : [[message, ...texts].join(" ")]).map((line) =>
      inline(line),
    );
  };
  const ruleLines = bySection(rules.filter((rule) => !isCounted(rule))).map(
    ([section, list]) => [section, list.flatMap(ruleLine)] as const,
  );

  // The sections that changed most come first.
  const size = (list: Change[]) =>
    list.flatMap(({ sentences }) => Object.values(sentences ?? {}).flat()).length;
  const sections = bySection(changes.filter((change) => change.area === "behaviour"))
    .map(([section, list]) => {
      const quoted = highlightsOf(list, highlightsPerSection).map(({ side, text, replaces }) =>
        side === "new"
          ? inline(replaces ? `${text} (Was: ${replaces})` : text)
          : `No longer says: ${inline(text)}`,
      );
      const unquoted = list.filter(({ sentences }) => !sentences?.old?.length && !sentences?.new?.length);
      return {
        section,
        list,
        size: size(list),
        lines: [...quoted, ...unquoted.map(({ message }) => inline(message))],
      };
    })
    .sort((a, b) => b.size - a.size);
  const telling = sections.filter(({ lines }) => lines.length > 0);
  const others = sections
    .filter(({ lines }) => lines.length === 0)
    .map(({ section, list }) => [section, list] as const);

  return [
    ...bullets("New and changed rules", ruleLines),
    ...(dropped.length > 0 ? [`**Rules were dropped** from ${sectionNames(bySection(dropped))}.`] : []),
    ...bullets(
      "Behaviour",
      telling.map(({ section, lines }) => [section, lines] as const),
    ),
    ...(others.length > 0 ? [`**Other prose** changed in ${sectionNames(others)}.`] : []),
  ];
}
