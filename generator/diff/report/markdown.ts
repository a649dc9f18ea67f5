import { groupBy } from "../../collections.js";
import { inline } from "../../text/markdown.js";
import { code, counted } from "../../text/wording.js";
import type { Change } from "../change.js";
import { behaviourDigest, compatibleDigest, rulesDigest } from "./digest.js";
import {
  detailLines,
  isProse,
  notComparedLine,
  type Report,
  sectionOf,
  subjectLine,
  summaryLine,
  type Tier,
  tiersOf,
  unusedWaiverLine,
  unusedWaivers,
  victimsLine,
} from "./report.js";
import { plainQuotes, quoteLines, type QuoteStyle } from "./sentences.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const longestReport = 60_000;
/** So few changes are quicker to read in full than in a digest. */
const mostInFull = 6;
const mostCodeLines = 12;

const quoteStyle: QuoteStyle = {
  labels: plainQuotes.labels,
  escape: inline,
  removed: (text) => `<del>${text}</del>`,
  added: (text) => `<ins>${text}</ins>`,
};

function headOf(change: Change): string {
  // A support row concerns whoever uses the feature, which goes without saying.
  const victims = change.area === "support" && change.severity !== "breaking" ? "" : victimsLine(change);
  const parts = [
    !isProse(change) && `**${inline(subjectLine(change))}**:`,
    inline(change.message),
    victims && (change.severity === "breaking" ? `**${victims}**` : victims),
    `<sub>${change.id}</sub>`,
  ];
  return `- ${parts.filter(Boolean).join(" ")}`;
}

const folded = (summary: string, blocks: string[]) =>
  blocks.length > 0 ? [`<details><summary>${summary}</summary>`, ...blocks, "</details>"] : [];

const isList = (block: string) => block.startsWith("- ");

const titled = (title: string, blocks: string[]) =>
  blocks.length > 0 ? [`### ${title}`, blocks.join(blocks.every(isList) ? "\n" : "\n\n")] : [];

/** Writes the parts of one report, and leaves out the changes for which it has no room. */
class Page {
  #room = longestReport;
  leftOut = 0;

  constructor(private readonly report: Report) {}

  fitting(text: string): string[] {
    if (text.length > this.#room) return [];
    this.#room -= text.length + 2;
    return [text];
  }

  /** One list of those lines that fit. */
  lines(lines: readonly string[]): string[] {
    const kept = lines.flatMap((line) => this.fitting(line));
    return kept.length > 0 ? [kept.join("\n")] : [];
  }

  list(changes: readonly Change[], { quotes = true } = {}): string[] {
    const entries = changes.flatMap((change) => {
      const below = [
        ...detailLines(change, this.report).map(inline),
        ...(quotes ? quoteLines(change, quoteStyle) : []),
      ];
      return this.fitting([headOf(change), ...below.map((line) => `  - ${line}`)].join("\n"));
    });
    this.leftOut += changes.length - entries.length;
    return entries.length > 0 ? [entries.join("\n")] : [];
  }

  sections(changes: readonly Change[]): string[] {
    return [...groupBy(changes, sectionOf)].flatMap(([section, list]) => {
      const title = this.fitting(`#### ${inline(section)}`);
      if (title.length === 0) this.leftOut += list.length;
      const entries = title.length > 0 ? this.list(list) : [];
      return entries.length > 0 ? [...title, ...entries] : [];
    });
  }

  whole(changes: readonly Change[]): string[] {
    return [
      ...this.list(changes.filter((change) => !isProse(change))),
      ...this.sections(changes.filter(isProse)),
    ];
  }
}

/** What breaks, then what else changes code, then rules and behaviour. Whatever is long is folded, below all of them. */
function changeBlocks(report: Report, page: Page): string[] {
  const tiers = tiersOf(report);
  const inTiers = (...wanted: Tier[]) =>
    tiers.flatMap(({ tier, changes }) => (wanted.includes(tier) ? changes : []));
  const [breaking, waived, others] = [
    inTiers("breaking"),
    inTiers("waived"),
    inTiers("review", "compatible"),
  ];
  const [rules = [], behaviour = [], support = []] = (["rule", "behaviour", "support"] as const).map((area) =>
    others.filter((change) => change.area === area),
  );
  const wire = others.filter((change) => !isProse(change) && change.area !== "support");
  const inFull = rules.length + behaviour.length <= mostInFull;
  const supportShown = support.length + behaviour.length <= mostInFull;
  const [review = [], compatible = []] = ["review", "compatible"].map((tier) =>
    wire.filter(({ severity }) => severity === tier),
  );
  const compatibleShown = inFull && compatible.length <= mostCodeLines;
  const wireFolded = [...review.slice(mostCodeLines), ...(compatibleShown ? [] : compatible)];
  const unlisted = review.length - mostCodeLines;
  const toReview = support.filter(({ severity }) => severity === "review").length;
  return [
    ...titled(`Breaking (${breaking.length})`, page.whole(breaking)),
    ...titled("Other changes to code", [
      ...page.list(review.slice(0, mostCodeLines), { quotes: inFull }),
      ...page.lines(unlisted > 0 ? [`- ${unlisted} more to review, below.`] : []),
      ...(compatibleShown ? page.list(compatible) : page.lines(compatibleDigest(compatible))),
    ]),
    ...titled("Rules", inFull ? page.sections(rules) : page.lines(rulesDigest(rules))),
    ...titled("Behaviour", inFull ? page.sections(behaviour) : page.lines(behaviourDigest(behaviour, rules))),
    ...titled("Support", supportShown ? page.list(support) : []),
    ...folded(`${counted(wireFolded.length, "change")} to code, in full`, page.list(wireFolded)),
    ...folded(
      `Support: ${counted(support.length, "change")}, ${toReview} to review`,
      supportShown ? [] : page.list(support),
    ),
    ...folded(
      `All ${counted(rules.length + behaviour.length, "change")} in rules and behaviour, with their sentences and ids`,
      inFull ? [] : page.sections([...rules, ...behaviour]),
    ),
    ...(waived.length > mostInFull ? folded : titled)(`Waived (${waived.length})`, page.whole(waived)),
  ];
}

export function formatMarkdown(report: Report): string {
  const page = new Page(report);
  const { notCompared = [] } = report;
  const head = [
    "## Spec changes",
    `**${summaryLine(report)}** ${inline(`From ${code(report.old)} to ${code(report.next)}.`)}`,
    ...unusedWaivers(report).flatMap((id) => page.fitting(`**${inline(unusedWaiverLine(id))}**`)),
  ];
  const changes = changeBlocks(report, page);
  const unread = (notCompared.length > mostInFull ? folded : titled)(
    `Not compared (${notCompared.length})`,
    page.lines(notCompared.map((part) => `- ${inline(notComparedLine(part))}`)),
  );
  const rest = `There was no room for ${counted(page.leftOut, "more change")}. The other formats list them all.`;
  return [...head, ...changes, ...unread, ...(page.leftOut > 0 ? [rest] : [])].join("\n\n");
}
