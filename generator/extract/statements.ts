import { distinct } from "../collections.js";
import type { Statement, SupportTable } from "../model/facts.js";
import type { Outline } from "./outline.js";
import { actorOf, hostNamesIn } from "./prose/actors.js";
import { listsRequirements, showsExamples } from "./prose/headings.js";
import { saysDeprecated, strongestKeyword } from "./prose/keywords.js";
import { type Passage, passagesOf } from "./prose/passages.js";
import { textOf } from "./prose/phrase.js";
import { Platforms } from "./prose/platforms.js";
import { takeNumbers } from "../text/quantities.js";
import { statementIds } from "./prose/statement-ids.js";
import { fingerprintOf, normalCode, tokensOf } from "./prose/words.js";

const siteFooter =
  /^(?:this (?:documentation|site) is (?:built|hosted|generated)|was this page helpful|edit this page|last (?:updated|modified)\b)/i;

const speaksOfDefault = /\b(?:default|omit|absent|missing|unspecified|fallback)/i;

const isProse = ({ phrase: { words } }: Passage): boolean =>
  /[\p{L}\p{N}\uFFFC]/u.test(words) && !siteFooter.test(words);

/** A line above an example is a caption, unless it binds someone, deprecates, or says what a party does. */
function isCaption(
  { phrase: { words }, introduces, heading, notice }: Passage,
  hostNames: ReadonlySet<string>,
): boolean {
  if (introduces !== "code" || notice || strongestKeyword(words) || saysDeprecated(words)) return false;
  if (/[.!?]$/.test(words)) return false;
  return showsExamples(heading) || showsExamples(words) || !actorOf(words, hostNames);
}

function statementOf(
  passage: Passage,
  known: Platforms,
  hostNames: ReadonlySet<string>,
): Omit<Statement, "id"> {
  const { phrase, section, heading, at, notice, rank } = passage;
  const inline = known.takePrefix(phrase.words) ?? known.takeSuffix(phrase.words);
  const words = inline?.rest ?? phrase.words;
  const platforms = inline?.ids ?? passage.platforms;
  const keyword = strongestKeyword(words)?.level;
  const leadsIn = passage.introduces === "list" && words.endsWith(":");
  const level = keyword ?? (listsRequirements(heading) && !leadsIn ? "must" : undefined);
  const actor = actorOf(words, hostNames) ?? (level && passage.party);
  const deprecation = notice || saysDeprecated(words);
  const { numbers, rest } = takeNumbers(words);
  const label = [
    notice && "Deprecated:",
    platforms && !inline && known.label(platforms),
    rank && `(${rank})`,
  ];
  return {
    fingerprint: fingerprintOf(
      tokensOf(rest),
      phrase.spans.map(normalCode),
      numbers,
      keyword,
      platforms,
      deprecation,
      rank,
    ),
    ...(actor && { actor }),
    ...(level && { level }),
    spans: distinct([...phrase.spans, ...passage.spans]),
    numbers,
    ...(platforms && { platforms }),
    ...(deprecation && { deprecation }),
    ...(speaksOfDefault.test(textOf(phrase)) && { setsDefault: true }),
    text: [...label.filter(Boolean), textOf(phrase)].join(" "),
    section,
    origin: "prose",
    at,
  };
}

/** Every sentence of prose, with a keyword or without, and every row of a table that is not about support. */
export function readStatements(outline: Outline, tables: readonly SupportTable[]): Statement[] {
  const platforms = new Platforms(tables);
  const passages = passagesOf(outline, tables, platforms);
  const hostNames = hostNamesIn(
    outline.title,
    passages.map(({ phrase }) => phrase.words),
  );
  const read = passages
    .filter((passage) => isProse(passage) && !isCaption(passage, hostNames))
    .map((passage) => ({ phrase: passage.phrase, ...statementOf(passage, platforms, hostNames) }));
  const ids = statementIds(read, hostNames);
  return read.map(({ phrase: _, ...statement }, index) => ({ id: ids[index] ?? "", ...statement }));
}
