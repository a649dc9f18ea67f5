// The short form of many changes in prose, for a reader who unfolds nothing.
import { distinct, groupBy } from "../../collections.js";
import { inline } from "../../text/markdown.js";
import { counted, listed } from "../../text/wording.js";
import type { Change } from "../change.js";
import { highlightsOf, ranks } from "./highlights.js";
import { sectionOf, subjectLine } from "./report.js";

/** In characters. With a few changes to code above them, both fit one screen of a pull request. */
const room = { rules: 1600, behaviour: 1150 };
const mostSectionsNamed = 6;
const mostNamesListed = 10;

interface Line {
  change: Change;
  text: string;
}

/** The first lines that fit, which is always at least one. */
function fitting<L extends Line>(lines: readonly L[], characters: number): L[] {
  let used = 0;
  return lines.filter(({ text }, index) => (used += text.length) <= characters || index === 0);
}

const bullets = (lines: readonly Line[]): string[] =>
  [...groupBy(lines, ({ change }) => sectionOf(change))].map(([section, list]) => {
    const mark = list.every(({ change }) => change.inNewSection) ? " (new)" : "";
    return `- **${inline(section)}**${mark}: ${list.map(({ text }) => inline(text)).join(" ")}`;
  });

const sectionsOf = (changes: readonly Change[]): string =>
  inline(listed(distinct(changes.map(sectionOf)), "and", mostSectionsNamed));

const isStrict = (text: string): boolean => /\b(?:MUST|REQUIRED|SHALL)\b/.test(text);

const kindTitles = {
  added: "New",
  deprecated: "Deprecated",
  changed: "Changed",
  renamed: "Renamed",
  removed: "Gone",
};

/** Changes to code on which nobody has to act, as one line for each kind. */
export const compatibleDigest = (changes: readonly Change[]): string[] =>
  Array.from(
    groupBy(changes, ({ kind }) => kind),
    ([kind, list]) =>
      `- ${kindTitles[kind]}: ${inline(listed(list.map(subjectLine), "and", mostNamesListed))}.`,
  );

export function rulesDigest(rules: readonly Change[]): string[] {
  // Others may have relied on a MUST, so its end is shown. A SHOULD that ends is only counted.
  const dropped = rules.filter(({ kind, message }) => kind === "removed" && !isStrict(message));
  const lines = rules
    .filter((rule) => !dropped.includes(rule))
    .flatMap((change): Line[] => {
      const texts = change.sentences?.[change.kind === "removed" ? "old" : "new"] ?? [];
      const whole =
        change.kind === "added" && texts.length > 0 ? texts : [[change.message, ...texts].join(" ")];
      return whole.map((text) => ({ change, text }));
    });
  const strictFirst = lines.toSorted((a, b) => Number(isStrict(b.text)) - Number(isStrict(a.text)));
  const shown = new Set(fitting(strictFirst, room.rules));
  const rest = lines.filter((line) => !shown.has(line));
  return [
    ...bullets(lines.filter((line) => shown.has(line))),
    ...(rest.length > 0
      ? [`- ${counted(rest.length, "more rule")}, in ${sectionsOf(rest.map(({ change }) => change))}.`]
      : []),
    ...(dropped.length > 0 ? [`- Recommendations are gone from ${sectionsOf(dropped)}.`] : []),
  ];
}

export function behaviourDigest(behaviour: readonly Change[], rules: readonly Change[]): string[] {
  const highlights = highlightsOf(behaviour, new Set(rules.map(({ section }) => section)));
  const shown = fitting(highlights, room.behaviour);
  const quoted = new Set(shown.map(({ change }) => change));
  const rest = behaviour.filter((change) => !quoted.has(change));
  const more = `- ${counted(rest.length, "more change")}, in ${sectionsOf(rest)}.`;
  // Each of these names its platform, so they need no section.
  const limits = shown.filter(({ rank }) => rank === ranks.platformLimit);
  return [
    ...bullets(shown.filter((line) => !limits.includes(line))),
    ...(limits.length > 0 ? [`- **New limits**: ${limits.map(({ text }) => inline(text)).join(" ")}`] : []),
    ...(rest.length > 0 ? [more] : []),
  ];
}
