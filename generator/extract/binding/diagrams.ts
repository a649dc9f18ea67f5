import type { Position } from "../../diagnostics/diagnostic.js";
import type { Party } from "../../model/facts.js";
import type { Outline } from "../outline.js";
import { type Ends, partiesIn } from "./parties.js";
import { phrases } from "./phrases.js";
import { isPrefixed } from "./wire.js";

/** A message in a sequence diagram. */
export interface Drawn extends Ends {
  method: string;
  /** A dashed arrow, which is as often a reply as a notification. */
  dashed: boolean;
  /** Whether a program sends or handles it, which leaves no doubt that it is a method. */
  called?: boolean;
  section: string;
  at: Position;
}

const participant = /^\s*(?:participant|actor) (\S+) as (.+)/;
const message = /^\s*([\w ]+?) ?(-{1,2})(?:>>?|[x)]) ?[+-]?([\w ]+?) ?: *(.*)/;
/** A line between two lifelines drawn in characters. */
const drawnArrow = /^\s*[|│├+] ?([<◄◀←])?([^|│>►▶→]*)([>►▶→])? ?[|│┤+]\s*$/;
/** A line with words alone, which label the arrow under them. */
const drawnLabel = /^\s*[|│]([^|│]*)[|│]\s*$/;

/** The method that opens a label, perhaps after a word such as "Send" or "Request:". */
function methodIn(label: string): string | undefined {
  const words = label.replace(/^\W*(?:\d+\W+)?/, "").split(/[\s(),{"`<]+/);
  const [opening = ""] = words;
  const announces = opening.search(phrases.sends) === 0 || phrases.params.test(opening);
  const [name = "", next = ""] = announces && !isPrefixed(opening) ? words.slice(1) : words;
  const isReply = phrases.result.test(next) || (opening !== name && phrases.result.test(opening));
  return isPrefixed(name) && !isReply ? name : undefined;
}

function arrowsOf(text: string): (Ends & { label: string; dashed: boolean })[] {
  const lines = text.split("\n").filter((line) => line.length < 300);
  const aliases = new Map(
    lines.map((line) => participant.exec(line)).map((match) => [match?.[1], match?.[2]]),
  );
  const partyOf = (name = ""): Party | undefined => partiesIn(aliases.get(name) ?? name).at(-1);
  const [left, right, third] = partiesIn(lines.find((line) => /\w/.test(line)) ?? "");
  return lines.flatMap((line, index) => {
    const [, from, dashes, to, label] = message.exec(line) ?? [];
    if (label) return [{ sender: partyOf(from), receiver: partyOf(to), label, dashed: dashes === "--" }];
    const [, back, words, forth] = (right && !third && drawnArrow.exec(line)) || [];
    if (!words || Boolean(back) === Boolean(forth)) return [];
    return [
      {
        sender: forth ? left : right,
        receiver: forth ? right : left,
        label:
          words.replace(/[-─=]{2,}/g, " ").trim() || (drawnLabel.exec(lines[index - 1] ?? "")?.[1] ?? ""),
        dashed: false,
      },
    ];
  });
}

/** The messages of the sequence diagrams, in Mermaid, PlantUML or plain characters. */
export function readDiagrams({ placed }: Outline): Drawn[] {
  return placed.flatMap(({ block, section }) => {
    if (block.kind !== "code" || !/^(?:mermaid|p(?:lant)?uml|te?xt|)$/.test(block.language)) return [];
    return arrowsOf(block.text).flatMap(({ label, ...arrow }) => {
      const method = methodIn(label);
      return method ? [{ ...arrow, method, section, at: block.at }] : [];
    });
  });
}
