import type { Statement } from "../model/facts.js";

export interface Quantity {
  value: number;
  /** `bytes`, `milliseconds`, `pixels`, `characters` or `percent`. */
  unit?: string;
}

const scales: [spellings: string, factor: number, unit: string][] = [
  ["b byte bytes", 1, "bytes"],
  ["kb kilobyte kilobytes", 1e3, "bytes"],
  ["mb megabyte megabytes", 1e6, "bytes"],
  ["gb gigabyte gigabytes", 1e9, "bytes"],
  ["kib kibibyte kibibytes", 2 ** 10, "bytes"],
  ["mib mebibyte mebibytes", 2 ** 20, "bytes"],
  ["gib gibibyte gibibytes", 2 ** 30, "bytes"],
  ["ms millisecond milliseconds", 1, "milliseconds"],
  ["s sec secs second seconds", 1e3, "milliseconds"],
  ["min mins minute minutes", 6e4, "milliseconds"],
  ["h hr hrs hour hours", 3.6e6, "milliseconds"],
  ["day days", 8.64e7, "milliseconds"],
  ["week weeks", 6.048e8, "milliseconds"],
  ["px pixel pixels", 1, "pixels"],
  ["char chars character characters", 1, "characters"],
  ["% percent", 1, "percent"],
];
const units = new Map(
  scales.flatMap(([spellings, factor, unit]) => spellings.split(" ").map((word) => [word, { factor, unit }])),
);

const spelled = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
export const unitPattern = [...units.keys()].join("|");
// Not the digits of a name, a version or a date: UTF-8, 1.7.5, 2026-01-26.
const digits = String.raw`(?:(?<![\w.,/#-])|(?<=\dx))-?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,20})(?:\.\d{1,20})?(?![.,-]?\d)`;
// "One" is mostly a pronoun, and counts only as a bound or with a unit.
const word = String.raw`\b(?:${spelled.slice(2).join("|")}|zero|(?<=(?:exactly|at most|at least|up to|than) )one|one(?=[ -](?:${unitPattern})\b))\b`;
const number = new RegExp(String.raw`(${digits}|${word})(?:[ -]?(${unitPattern}))?(?:(?!\w)|x(?=\d))`, "gi");

/** The numbers in prose, each as digits and then its unit, and the prose without them. */
export function takeNumbers(words: string): { numbers: string[]; rest: string } {
  const numbers: string[] = [];
  const rest = words.replace(number, (_, amount: string, suffix?: string) => {
    const small = spelled.indexOf(amount.toLowerCase());
    const value = small < 0 ? amount.replaceAll(",", "") : String(small);
    numbers.push(suffix ? `${value} ${suffix}` : value);
    return " ";
  });
  return { numbers, rest };
}

/** Each number in its base unit: `768 KiB` is 786432 bytes. One that can't be read is NaN. */
export function quantitiesOf({ numbers }: Pick<Statement, "numbers">): Quantity[] {
  return numbers.map((text) => {
    const [, amount, suffix = ""] = /^(-?\d+(?:\.\d+)?) ?(.*)$/.exec(text.trim()) ?? [];
    const scale = units.get(suffix.toLowerCase());
    if (!scale) return { value: Number(amount), ...(suffix && { unit: suffix }) };
    // 1.1 * 1000 is not 1100 in floating point.
    return { value: Number((Number(amount) * scale.factor).toPrecision(15)), unit: scale.unit };
  });
}
