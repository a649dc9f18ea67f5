import type { Position } from "../../diagnostics/diagnostic.js";
import { type CodeBlock, type Paragraph, plainText, type Table } from "../../markdown/document.js";
import type { Party, SupportTable } from "../../model/facts.js";
import type { Outline, Placed } from "../outline.js";
import { isRemarks } from "../tables.js";
import { partyOfLabel } from "./actors.js";
import { showsExamples, topicOf } from "./headings.js";
import { deprecationLabel, keywordsIn } from "./keywords.js";
import { codeMark, joined, type Phrase, phraseOf, sentencesOf } from "./phrase.js";
import type { Platforms } from "./platforms.js";

/** What a heading, a list item or a lead-in passes down to the sentences under it. */
interface Scope {
  platforms?: string[];
  party?: Party;
  spans: string[];
}

/** One sentence or table row, made whole with what it takes from its surroundings. */
export interface Passage extends Scope {
  phrase: Phrase;
  section: string;
  heading: string;
  at: Position;
  /** Whether a label such as "Deprecated:" stood before it. */
  notice?: boolean;
  /** Its place in a list whose order is said to matter. */
  rank?: number;
  /** What comes straight after it, when it ends its paragraph. */
  introduces?: "code" | "list";
}

/** A paragraph as the items under it see it. */
interface Lead extends Scope {
  /** Its last sentence. */
  phrase: Phrase;
  notice: boolean;
  items: number;
}

const asideLabel =
  /^(?:\[!\w+\] ?|\[\^\w+\]: |\[[ xX]\] |\W{0,3}(?:note|important|warning|caution|tip|crucial|info)(?::| [-–—]) ?)+/i;
const speaksOfOrder = /\b(?:order|priority|precedence|first)\b/i;
/** Every item repeats what it takes from its lead, so that is kept short. */
const most = { spans: 12, subjectLength: 200 };

/** "Hosts MUST:" and "Hosts MUST do the following:", which each item below completes. */
function openRule({ words, spans }: Phrase): Phrase | undefined {
  const last = words.length <= most.subjectLength ? keywordsIn(words).at(-1) : undefined;
  const open = last && /^(?: do)?(?: (?:all of )?the following)?:?$/.test(words.slice(last.end));
  return open ? { words: words.slice(0, last.end), spans } : undefined;
}

/** The first sentence of an item, with the subject that it leaves to its lead. */
function completed(sentence: Phrase, lead: Lead): Phrase {
  const rule = openRule(lead.phrase);
  const keywords = keywordsIn(sentence.words);
  if (rule && keywords.length === 0) return joined([rule, sentence], " ");
  const { words, spans } = lead.phrase;
  if (keywords[0]?.start !== 0 || !words || words.length > most.subjectLength) return sentence;
  const subject = words.replace(/(?: (?:behaviou?r|requirements))?(?: \(\w+\))?:$/i, "");
  return joined([{ words: subject, spans }, sentence], " ");
}

/** A few words that only name the list below them. */
const isLabel = ({ words, spans }: Phrase): boolean =>
  !/[.!?]$/.test(words) &&
  words.split(" ", 4).length <= 3 &&
  keywordsIn(words).length === 0 &&
  (words.replace(/:$/, "") !== codeMark || /^[\w$./["\]-]+$/.test(spans[0] ?? ""));

function rowPassages(table: Table, isSupport: boolean): { phrase: Phrase; at: Position }[] {
  const kept = table.header.map((cell, index) => !isSupport || index === 0 || isRemarks(plainText(cell)));
  return table.rows.flatMap(({ cells, at }) => {
    const phrases = cells
      .filter((_, index) => kept[index])
      .map(phraseOf)
      .filter(({ words }) => words);
    return phrases.length > (isSupport ? 1 : 0) ? [{ phrase: joined(phrases, " | "), at }] : [];
  });
}

const isContentsEntry = ({ listed, inlines }: Paragraph): boolean =>
  listed && inlines.every(({ value, href }) => href?.startsWith("#") || !value.trim());

/** A block that is one pattern, such as an address with placeholders. */
const isFormat = ({ language, text }: CodeBlock): boolean =>
  (language === "" || language === "text") && /^\S{1,300}$/.test(text.trim());

class PassageReader {
  readonly #leads = new Map<Paragraph, Lead>();
  /** The paragraph above the current list, if it ends in a colon, or a bare "Deprecated" above a paragraph. */
  #leadIn: Lead | undefined;
  #heading: { text: string; section: string; scope: Scope } | undefined;

  constructor(private readonly platforms: Platforms) {}

  scopeOf({ heading: text, section }: Placed): Scope {
    if (this.#heading?.text !== text || this.#heading.section !== section) {
      const prefix = this.platforms.takePrefix(topicOf(text));
      const platforms = prefix?.rest ? undefined : prefix?.ids;
      this.#heading = { text, section, scope: { platforms, party: partyOfLabel(topicOf(text)), spans: [] } };
      this.#leadIn = undefined;
    }
    return this.#heading.scope;
  }

  read(block: Paragraph, placed: Placed, next: Placed | undefined): Passage[] {
    const around = this.scopeOf(placed);
    const lead = block.parent ? this.#leads.get(block.parent) : block.listed ? this.#leadIn : undefined;
    const outer = lead ?? around;
    const whole = phraseOf(block.inlines);
    const bare = whole.words.replace(asideLabel, "");
    const unlabelled = bare.replace(deprecationLabel, "");
    const above = block.listed ? lead : this.#leadIn;
    const notice = unlabelled !== bare || Boolean(above?.notice && !above.phrase.words);
    const prefix = this.platforms.takePrefix(unlabelled);
    const platforms = prefix?.label ? prefix.ids : outer.platforms;
    const phrases = sentencesOf({ words: prefix?.label ? prefix.rest : unlabelled, spans: whole.spans });
    if (lead && phrases[0]) phrases[0] = completed(phrases[0], lead);

    const last = phrases.at(-1) ?? whole;
    const { words } = last;
    const party = partyOfLabel(words) ?? outer.party;
    const spans = [...(block.listed ? last.spans : []), ...outer.spans].slice(0, most.spans);
    const own: Lead = { phrase: last, platforms, party, spans, notice, items: 0 };
    if (block.listed) this.#leads.set(block, own);
    else this.#leadIn = !words || words.endsWith(":") || isLabel(last) ? own : undefined;

    const below = next?.section === placed.section ? next.block : undefined;
    const heads =
      below?.kind === "paragraph" &&
      (block.listed ? below.parent === block : below.listed && this.#leadIn === own);
    const rank =
      lead &&
      lead.phrase.words.endsWith(":") &&
      speaksOfOrder.test(lead.phrase.words.slice(-most.subjectLength))
        ? ++lead.items
        : undefined;
    const { section, heading } = placed;
    return phrases.flatMap((phrase, index): Passage[] => {
      const closes = phrase === last;
      const isCaption = phrase.words.endsWith(":") && phrase.spans.length === 0 && below?.kind !== "code";
      const namesWhatFollows = ((heads || isCaption) && isLabel(phrase)) || (heads && openRule(phrase));
      if (!phrase.words || (closes && namesWhatFollows)) return [];
      const introduces = heads ? "list" : below?.kind === "code" ? "code" : undefined;
      const passage = {
        phrase,
        section,
        heading,
        at: block.at,
        platforms,
        party: outer.party,
        spans: outer.spans,
      };
      return [{ ...passage, ...(index === 0 && { notice, rank }), ...(closes && { introduces }) }];
    });
  }
}

/** The sentences of a document and the rows of its prose tables, in order. */
export function passagesOf(
  outline: Outline,
  tables: readonly SupportTable[],
  platforms: Platforms,
): Passage[] {
  const reader = new PassageReader(platforms);
  const supportTables = new Set(tables.map(({ at }) => at));
  return outline.placed.flatMap((placed, index): Passage[] => {
    const { block, section, heading } = placed;
    if (index < outline.aboveTitle) return [];
    if (block.kind === "paragraph" && isContentsEntry(block)) return [];
    if (block.kind === "code" && isFormat(block) && !showsExamples(heading)) {
      const phrase = { words: codeMark, spans: [block.text.trim()] };
      return [{ ...reader.scopeOf(placed), phrase, section, heading, at: block.at }];
    }
    if (block.kind === "paragraph") return reader.read(block, placed, outline.placed[index + 1]);
    if (block.kind !== "table") return [];
    const scope = reader.scopeOf(placed);
    return rowPassages(block, supportTables.has(block.at)).map((row) => ({
      ...scope,
      ...row,
      section,
      heading,
    }));
  });
}
