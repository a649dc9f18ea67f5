import { fitsKeywords } from "../../schema/keywords.js";
import { stringCandidates } from "../../schema/sample-scalars.js";
import { type Json, nonBlankPattern } from "../../schema/schema.js";
import type { Outcome } from "./outcome.js";
import { guardPatterns } from "./pattern-guard.js";
import type { Atom } from "./terms.js";

const longestWitness = 100_000;
const stockStrings = [
  "a",
  "",
  " ",
  "A",
  "0",
  "-",
  "(",
  "/a",
  ".a",
  "a b",
  "é",
  "YQ==",
  "https://example.com/",
];

const holds = (atom: Atom, value: Json): boolean =>
  (atom.values?.has(value) ?? true) && fitsKeywords(atom.keywords, value);

export function among(
  candidates: Iterable<Json>,
  inside: readonly Atom[],
  outside: readonly Atom[],
): Outcome {
  for (const value of candidates) {
    const fits = inside.every((atom) => holds(atom, value)) && !outside.some((atom) => holds(atom, value));
    if (fits) return { value };
  }
  return "none";
}

/** Each bound and listed value, and an integer and a fraction in every gap between them. */
function numberCandidates(atoms: readonly Atom[]): number[] {
  const marks = atoms.flatMap(({ keywords, values = [] }) => {
    const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = keywords;
    return [minimum, maximum, exclusiveMinimum, exclusiveMaximum, ...values];
  });
  const points = [...new Set([0, ...marks.filter((mark) => typeof mark === "number")])].sort((a, b) => a - b);
  const integers = points.flatMap((point) => [Math.floor(point) + 1, Math.ceil(point) - 1, point * 2]);
  const fractions = points.flatMap((point, index) => {
    const gap = Math.min((points[index + 1] ?? Infinity) - point, Math.floor(point) + 1 - point);
    return [point + gap / 2, Math.ceil(point) - 1.5];
  });
  return [...points, ...integers, ...fractions].filter(Number.isFinite);
}

export function findNumber(inside: readonly Atom[], outside: readonly Atom[]): Outcome {
  const candidates = numberCandidates([...inside, ...outside]);
  const stepsOf = (atoms: readonly Atom[]) => atoms.flatMap((atom) => atom.keywords.multipleOf ?? []);
  const steps = stepsOf(inside);
  const multiples = [...steps, steps.reduce((a, b) => a * b, 1)].flatMap((step) =>
    candidates.flatMap((near) =>
      [0, 1, -1, 2, 3].map((by) => Number(((Math.round(near / step) + by) * step).toPrecision(15))),
    ),
  );
  const found = among([...candidates, ...multiples.filter(Number.isFinite)], inside, outside);
  if (found !== "none") return found;

  // The candidates cover every case of bounds, but not of steps. So prove it with the steps left out.
  const integral = inside.some((atom) => atom.keywords.type === "integer") || steps.some(Number.isInteger);
  const implied = ({ keywords: { multipleOf } }: Atom) =>
    multipleOf === undefined ||
    [...steps, ...(integral ? [1] : [])].some((step) => fitsKeywords({ type: "number", multipleOf }, step));
  const stepless = (atom: Atom) => ({ ...atom, keywords: { ...atom.keywords, multipleOf: undefined } });
  const loosely = integral ? candidates.filter(Number.isInteger) : candidates;
  const loose = among(loosely, inside.map(stepless), outside.filter(implied).map(stepless));
  return loose === "none" ? "none" : "unknown";
}

/** A length from every range that the bounds of `atoms` cut out, but for 0. */
function lengthsOf(atoms: readonly Atom[]): number[] {
  const edges = atoms.flatMap(({ keywords: { minLength = 1, maxLength = 0 } }) => [minLength, maxLength + 1]);
  return [...new Set([1, ...edges])].filter((length) => length > 0).sort((a, b) => a - b);
}

function* stringsToTry(inside: readonly Atom[], outside: readonly Atom[]): Generator<string> {
  yield* stockStrings;
  const atoms = [...inside, ...outside];
  const shape = inside.map((atom) => atom.keywords);
  const samples = [...new Set(stringCandidates(shape))].filter((text) => inside.every((a) => holds(a, text)));
  for (const sample of samples) {
    yield sample;
    for (const extra of [...stockStrings, sample]) yield* [sample + extra, extra + sample];
  }
  for (const length of lengthsOf(atoms).filter((length) => length <= longestWitness)) {
    for (const start of [...samples, ...stockStrings]) {
      yield start.padEnd(length, start.at(-1) ?? "a");
      yield start.padEnd(length, start);
    }
  }
  // One of these is in no list of values.
  const listed = outside.reduce((sum, atom) => sum + (atom.values?.size ?? 0), 0);
  for (let count = 0; count <= listed; count++) yield `${samples[0] ?? "a"}${count}`;
}

export function findString(inside: readonly Atom[], outside: readonly Atom[]): Outcome {
  const patterns = [...inside, ...outside].flatMap((atom) => atom.keywords.pattern ?? []);
  const found = guardPatterns(patterns, () => among(stringsToTry(inside, outside), inside, outside));
  if (found !== "none") return found;

  // Patterns and formats can only be compared for equality, so prove it by lengths alone.
  const given = new Set(inside.flatMap(({ keywords }) => [`p${keywords.pattern}`, `f${keywords.format}`]));
  if (given.has("furi") || given.has("fabsolute-path")) given.add(`p${nonBlankPattern}`);
  const implied = ({ values, keywords: { pattern, format } }: Atom) =>
    !values && (!pattern || given.has(`p${pattern}`)) && (!format || given.has(`f${format}`));
  const allows = ({ keywords: { minLength = 0, maxLength = Infinity } }: Atom, length: number) =>
    minLength <= length && length <= maxLength;
  const covering = outside.filter(implied);
  const uncovered = lengthsOf([...inside, ...covering]).some(
    (length) =>
      inside.every((atom) => allows(atom, length)) && !covering.some((atom) => allows(atom, length)),
  );
  return uncovered ? "unknown" : "none";
}
