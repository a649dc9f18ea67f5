import { distinct } from "../../collections.js";
import { markedText } from "../../markdown/document.js";
import type { Outline } from "../outline.js";
import { phrases } from "./phrases.js";
import { isPrefixed } from "./wire.js";

const namesIn = (text: string) => text.split(/[\s`"(),|]+|[.:](?:\s|$)/).filter(isPrefixed);

/** The name that follows the label "Extension identifier", or stands first under such a heading. */
export function labelledIdentifier({ placed }: Outline): string | undefined {
  for (const { block, heading } of placed) {
    const texts =
      block.kind === "table"
        ? block.rows.map(({ cells }) => cells.map(markedText).join(" | "))
        : [block.kind === "code" ? block.text : markedText(block.inlines)];
    for (const text of texts) {
      const label = phrases.identifier.exec(text);
      const rest = label ? text.slice(label.index + label[0].length) : undefined;
      const follows = rest !== undefined && /^\W*(?:is\W+)?([^\s`"]+)/.exec(rest)?.[1];
      const [name] = namesIn(follows || (phrases.identifier.test(heading) ? text : ""));
      if (name) return name;
    }
  }
  return undefined;
}

/** Without a label, a spec that has just one key among the capabilities' `extensions` goes by that. */
export function soleIdentifier(
  keys: readonly { key: string; container?: string; holder: string }[],
): string | undefined {
  const names = keys.filter(({ container }) => container === "capability");
  const [only, another] = distinct(names.map(({ key }) => key));
  return another === undefined && names.some(({ holder }) => holder === "extensions") ? only : undefined;
}
