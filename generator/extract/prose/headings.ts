import { slug } from "github-slugger";

/** Words that name a part of any section, and no topic. */
const genericWord = new RegExp(
  `^(?:${[
    "schemas?|types?|typescript|json|interfaces?|definitions?|declarations?|shapes?|syntax|format",
    "examples?|samples?|usage|behaviou?rs?|semantics|details?|notes?|remarks|rules|requirements?|constraints",
    "capability|capabilities|advertisements?|advertising|negotiation",
    "overview|summary|description|limitations|requests?|responses?|results?|returns|params|parameters|arguments|fields",
  ].join("|")})$`,
);
const qualifier =
  /^(?:and|the|of|a|an|full|complete|basic|minimal|additional|more|general|expected|normative|\d+)$/;
/** A topic alone, and none in "Sample messages". */
const shownThing = /^(?:message|payload|exchange|call|flow|notification|value)s?$/;
const party = /^(?:host|server|client|app|view)$/;

/** The title without its numbering and its closing colon. */
export const topicOf = (title: string): string =>
  title.replace(/^(?:\d{1,3}[.)]|\d{1,3}(?:\.\d{1,3})+\.?) /, "").replace(/ ?:$/, "");

/** A name for a title that stays when its numbering, case or punctuation changes. */
export const idOf = (title: string): string =>
  slug(topicOf(title).slice(0, 120)).replace(/-+/g, "-").replace(/^-|-$/g, "");

/** Whether a heading, such as "Schema", "Example 2" or "Host behavior", only divides its parent. */
export function isGeneric(title: string): boolean {
  const words = topicOf(title)
    .toLowerCase()
    .split(/[\s&,:()]+/)
    .filter((word) => word && !qualifier.test(word));
  const ofParty = party.test(words[0] ?? "") && /^(?:behavio|requirement|example)/.test(words[1] ?? "");
  const isPart = (word: string) => genericWord.test(word) || (showsExamples(title) && shownThing.test(word));
  return words.length > 0 && words.slice(ofParty ? 1 : 0).every(isPart);
}

export const listsRequirements = (title: string): boolean =>
  /\b(?:requirements|conformance)\b|^requirement\b/i.test(title) &&
  !/\b(?:non|no|optional|future|language|notation|terminology)\b/i.test(title);

export const showsExamples = (title: string): boolean => /\b(?:example|sample)s?\b/i.test(title);
