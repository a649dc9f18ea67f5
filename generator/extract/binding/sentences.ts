import { groupBy } from "../../collections.js";
import type { Declaration } from "../../declarations/index.js";
import type { Position } from "../../diagnostics/diagnostic.js";
import { type Block, markedText } from "../../markdown/document.js";
import type { Party, Section, Statement } from "../../model/facts.js";
import { captionAt, type Outline } from "../outline.js";
import { actorOf, hostNamesIn } from "../prose/actors.js";
import { deprecationLabel } from "../prose/keywords.js";
import { phraseOf, sentencesOf, textOf } from "../prose/phrase.js";
import { phrases } from "./phrases.js";
import { isPrefixed } from "./wire.js";

/** A sentence of the prose, a heading, or the comment above a declaration. */
export interface Sentence extends Partial<Surroundings> {
  /** With its code in backticks. */
  text: string;
  /** The text without its code. */
  words: string;
  spans: string[];
  section: string;
  at?: Position;
  actor?: Party;
  /** Whether it says MUST NOT or SHOULD NOT. */
  forbids?: boolean;
  deprecation?: boolean;
  /** The code in it and in the list items that it is nested under. */
  scope?: string[];
  /** The text of the sentence after it. */
  next?: string;
  /** The types declared in the block that its closing colon leads to. */
  introduces?: string[];
  /** The declared type that it is the comment of. */
  describes?: string;
}

const codeSpan = /`([^`]+)`/g;

export const spansOf = (text: string): string[] => [...text.matchAll(codeSpan)].map(([, span = ""]) => span);

/** The cells of a table's row, or the whole of any other sentence. */
export const cellsOf = (text: string): string[] =>
  text.match(/(?:`[^`]*`|[^`|])+/g)?.map((cell) => cell.trim()) ?? [];

export const lastSentence = (text: string): string => text.split(/(?<=\.) /).at(-1) ?? "";

export const split = (text: string) => ({ text, words: text.replace(codeSpan, " "), spans: spansOf(text) });

/** The text of a sentence before and after a name that it has in code. */
export function around({ text }: Sentence, name: string): [before: string, after: string] {
  const index = text.indexOf(`\`${name}\``);
  return index < 0 ? ["", ""] : [text.slice(0, index), text.slice(index + name.length + 2)];
}

function sentenceOf({ text = "", section, at, actor, level, deprecation, spans }: Statement): Sentence {
  return { ...split(text), scope: spans, section, at, actor, forbids: level?.endsWith("-not"), deprecation };
}

/** Comments and titles often leave the backticks off a key or a method. */
const quoteNames = (text: string): string =>
  text.replace(/`[^`]*`|[^\s`]+/g, (token) =>
    token.startsWith("`") || !/\/|\["|^x-|_meta\./.test(token) ? token : token.replace(/^.*[^.,;:]/, "`$&`"),
  );

/** A heading may be all that names a key in its place. */
const headingOf = ({ id, title }: Section): Sentence[] =>
  /\["|_meta\./.test(title) ? [{ ...split(quoteNames(title)), section: id }] : [];

/** Captions and labels are no statements, but one may be all that names a key or a method. */
function asidesOf({ title, placed, aboveTitle }: Outline, stated: readonly Sentence[]): Sentence[] {
  const statedAt = groupBy(stated, ({ at }) => at);
  const asides = placed.slice(aboveTitle).flatMap(({ block, section }) => {
    if (block.kind !== "paragraph") return [];
    const [, label, name = ""] =
      /^([\w ]{1,20}): ["'‘“]?(\S+?)["'’”]?$/.exec(markedText(block.inlines)) ?? [];
    if (label && isPrefixed(name) && phrases.methodLabel.test(label))
      return [{ ...split(`${label}: \`${name}\``), section, at: block.at }];
    const said = new Set(statedAt.get(block.at)?.flatMap(({ spans }) => spans));
    const isNews = (span: string) =>
      !said.has(span) && (block.listed || /\/|^x-|\["|_meta|^[A-Z]/.test(span));
    if (!block.inlines.some(({ kind, value }) => kind === "code" && isNews(value))) return [];
    return sentencesOf(phraseOf(block.inlines))
      .filter(({ spans }) => spans.some(isNews))
      .map((phrase) => ({ ...split(textOf(phrase)), section, at: block.at }));
  });
  if (asides.length === 0) return [];
  const hostNames = hostNamesIn(
    title,
    [...stated, ...asides].map(({ words }) => words),
  );
  return asides.map((aside) => ({ ...aside, actor: actorOf(aside.words, hostNames) }));
}

export interface Surroundings {
  /** The place of its block in the document, which may have several files. */
  order: number;
  heading: string;
  /** For an item or a row: the text above, when that ends in a colon, and the title of the first column. */
  lead?: string;
  /** For a row: the titles of all the columns. */
  columns?: string[];
}

/** By the position of each block, and of each row of a table. */
function surroundingsOf({ placed }: Outline): Map<Position | undefined, Surroundings> {
  const found = new Map<Position | undefined, Surroundings>();
  let caption = "";
  for (const [order, { block, heading }] of placed.entries()) {
    const above = placed[order - 1]?.block;
    const isItem = block.kind === "paragraph" && block.listed;
    if (!isItem || above?.kind !== "paragraph" || !above.listed)
      caption = lastSentence(captionAt(placed, order));
    const lead = caption.endsWith(":") ? caption : undefined;
    found.set(block.at, { order, heading, lead: isItem ? lead : undefined });
    if (block.kind !== "table") continue;
    const columns = block.header.map(markedText);
    const titled = `${lead ?? ""} ${columns[0] ?? ""}`.trim();
    for (const { at } of block.rows) found.set(at, { order, heading, lead: titled, columns });
  }
  return found;
}

/** All the text that may name a key or a method: headings, then prose in its order, then comments. */
export function documentSentences(
  outline: Outline,
  statements: readonly Statement[],
  declarations: readonly (Declaration & { section: string })[],
): Sentence[] {
  const stated = statements.map(sentenceOf);
  const surroundings = surroundingsOf(outline);
  const prose = [...stated, ...asidesOf(outline, stated)]
    .map((sentence): Sentence => ({ ...sentence, ...surroundings.get(sentence.at) }))
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const declaredIn = groupBy(declarations, ({ block }): Block => block);
  const blockBelow = new Map<Position | undefined, Block | undefined>(
    outline.placed.map(({ block }, index) => [block.at, outline.placed[index + 1]?.block]),
  );
  for (const [index, sentence] of prose.entries()) {
    sentence.next = prose[index + 1]?.text;
    const below = sentence.text.endsWith(":") && blockBelow.get(sentence.at);
    if (!below) continue;
    sentence.introduces = declaredIn.get(below)?.map(({ name }) => name);
    // A name that has a block to itself ends the sentence above it.
    if (below.kind === "code" && isPrefixed(below.text.trim()))
      Object.assign(sentence, split(`${sentence.text} \`${below.text.trim()}\``));
  }
  const comments = declarations.flatMap(({ name, comment, section, at }) =>
    comment ? [{ ...split(quoteNames(comment)), section, at, describes: name }] : [],
  );
  return [...outline.sections.flatMap(headingOf), ...prose, ...comments];
}

/** Of the `names` in a deprecation notice, the one that goes: not its replacement. */
export function deprecatedName(sentence: Sentence, names: readonly string[]): string | undefined {
  if (!sentence.deprecation) return undefined;
  const text = sentence.text.replace(deprecationLabel, "");
  const opensWithName = /^(?:The (?:\w+ )?)?`/.test(text);
  const subject = opensWithName
    ? text
    : (text.split(phrases.aside)[1] ?? text.split(/\bdeprecat/i).at(-2) ?? "");
  const [first] = spansOf(subject).flatMap((span) => names.filter((name) => span.includes(name)));
  return first;
}
