import { diffProse } from "../../generator/diff/prose/index.js";
import { withoutProse } from "../../generator/model/stored.js";
import { readProse } from "../markdown/support.js";

export function factsOf(text) {
  const { outline: _, problems: __, ...facts } = readProse(text);
  return facts;
}

/** As a pin stores them, with no sentences. */
export const storedFactsOf = (text) => JSON.parse(JSON.stringify(withoutProse(factsOf(text))));

export const diffTexts = (old, next) => diffProse(storedFactsOf(old), factsOf(next));

export const brief = (changes) =>
  changes.map(({ severity, area, kind, message }) => `${severity} ${area} ${kind}: ${message}`);

const opposites = { added: "removed", removed: "added" };

/** What is left of a diff when its direction is taken out. A deprecation has no single opposite. */
export const outlineOfDiff = (changes, swapped = false) =>
  changes
    .map(({ area, kind, message, sentences = {} }) => {
      const sides = [sentences.old ?? [], sentences.new ?? []].map((texts) => texts.toSorted());
      const turned = (swapped && opposites[kind]) || kind;
      return JSON.stringify([
        area,
        /deprecation/.test(message) || turned,
        swapped ? sides.toReversed() : sides,
      ]);
    })
    .sort();
