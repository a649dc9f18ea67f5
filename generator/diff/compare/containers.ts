import type { Json } from "../../schema/schema.js";
import { firstFound, isFound, type Outcome } from "./outcome.js";
import type { Atom, Term } from "./terms.js";

export interface Searcher {
  find(inside: readonly Term[], outside: readonly Term[]): Outcome;
  /** Runs one step that costs `size`, unless the budget is used up. */
  step(size: number, run: () => Outcome): Outcome;
  /** Whether an object may have a key that its own schema doesn't mention. */
  readonly undeclaredKeys: boolean;
}

/** One way for a container to fail an atom. */
type Failure<Key> =
  | { by: "member"; key: Key; outside: Term }
  | { by: "missing"; key: Key }
  | { by: "size"; atLeast?: number; below?: number }
  | { by: "cross-field" };

const largestValue = 10_000;

/** Picks a failure for each refusing atom, backing up as soon as no value can have all those picked. */
function failEach<Key>(
  searcher: Searcher,
  options: readonly Failure<Key>[][],
  build: (failures: readonly Failure<Key>[]) => Outcome,
  picked: readonly Failure<Key>[] = [],
): Outcome {
  return searcher.step(picked.length + 1, () => {
    const outcome = build(picked);
    const next = options[picked.length];
    if (!next || outcome === "none") return outcome;
    return firstFound(next, (failure) => failEach(searcher, options, build, [...picked, failure]));
  });
}

function fill<Key>(
  searcher: Searcher,
  keys: readonly Key[],
  termsAt: (key: Key) => Term[],
  failures: readonly Failure<Key>[],
  assemble: (values: Json[]) => Json,
): Outcome {
  return searcher.step(keys.length, () => {
    const outcomes = keys.map((key) => {
      const outside = failures.flatMap((one) => (one.by === "member" && one.key === key ? one.outside : []));
      return searcher.find(termsAt(key), outside);
    });
    if (outcomes.includes("none")) return "none";
    if (!outcomes.every(isFound)) return "unknown";
    // Members are shared, so a value can be exponentially larger than the work that made it.
    const size = outcomes.reduce((sum, outcome) => sum + (outcome.size ?? 1), 1);
    return size > largestValue
      ? "unknown"
      : { value: assemble(outcomes.map((outcome) => outcome.value)), size };
  });
}

function sizeRange<Key>(failures: readonly Failure<Key>[]) {
  const sizes = failures.filter((failure) => failure.by === "size");
  return {
    atLeast: Math.max(0, ...sizes.map((size) => size.atLeast ?? 0)),
    below: Math.min(...sizes.map((size) => size.below ?? Infinity)),
  };
}

export function unusedKey(stem: string, isUsed: (key: string) => boolean): string {
  let key = stem;
  while (isUsed(key)) key += "_";
  return key;
}

export function findObject(searcher: Searcher, inside: readonly Atom[], outside: readonly Atom[]): Outcome {
  const termAt = (atom: Atom, key: string) => atom.properties.get(key) ?? atom.additional;
  const termsAt = (key: string) => inside.flatMap((atom) => termAt(atom, key) ?? []);
  const required = new Set(inside.flatMap((atom) => atom.keywords.required ?? []));
  const anyKey = searcher.undeclaredKeys || inside.some((atom) => atom.additional);
  const fewest = Math.max(0, ...inside.map((atom) => atom.keywords.minProperties ?? 0));
  const mayAddKeys = outside.length > 0 || fewest > 0;
  const declared = new Set([
    ...required,
    ...(mayAddKeys ? inside : []).flatMap((atom) => [...atom.properties.keys()]),
  ]);
  const crossFields = (atom: Atom) => (atom.keywords["x-within"] ?? []).map((rule) => JSON.stringify(rule));
  const ownCrossFields = new Set(inside.flatMap(crossFields));
  const freshKey = (index: number) =>
    unusedKey(`key${index || ""}`, (key) => declared.has(key) || outside.some((a) => a.properties.has(key)));

  // The failures that add nothing to the value come first, which keeps a witness small.
  const failuresOf = (atom: Atom, index: number): Failure<string>[] => {
    const members = (keys: string[]) =>
      keys.flatMap((key): Failure<string>[] => {
        const term = termAt(atom, key);
        return term && !termsAt(key).includes(term) ? [{ by: "member", key, outside: term }] : [];
      });
    const { required: needed = [], minProperties = 0 } = atom.keywords;
    const optional = new Set([...declared, ...(anyKey ? atom.properties.keys() : []), freshKey(index)]);
    return [
      ...members([...required]),
      ...needed.filter((key) => !required.has(key)).map((key) => ({ by: "missing", key }) as const),
      ...(minProperties > fewest ? [{ by: "size", below: minProperties } as const] : []),
      ...members([...optional].filter((key) => !required.has(key))),
      ...(crossFields(atom).every((rule) => ownCrossFields.has(rule))
        ? []
        : [{ by: "cross-field" } as const]),
    ];
  };

  const build = (failures: readonly Failure<string>[]): Outcome => {
    const keys = new Set([...required, ...failures.flatMap((one) => (one.by === "member" ? one.key : []))]);
    const missing = new Set(failures.flatMap((one) => (one.by === "missing" ? one.key : [])));
    if ([...missing].some((key) => keys.has(key))) return "none";
    const { below } = sizeRange(failures);
    // Two failures might share one added key, so only the required keys prove that it can't be smaller.
    if (Math.max(required.size, fewest) >= below) return "none";
    if (keys.size >= below && failures.filter((one) => one.by === "member").length < 2) return "none";
    const essential = [...keys];
    const spare = [...declared].filter((key) => fewest > keys.size && !missing.has(key));
    for (const key of spare)
      if (keys.size < fewest && isFound(searcher.find(termsAt(key), []))) keys.add(key);
    for (let index = 0; keys.size < Math.min(fewest, largestValue); index++) keys.add(freshKey(index));
    const fillKeys = (names: string[]) =>
      fill(searcher, names, termsAt, failures, (values) =>
        Object.fromEntries(values.map((value, index) => [names[index], value])),
      );
    const outcome = fillKeys(essential);
    if (!isFound(outcome)) return outcome;
    if (keys.size >= below || failures.some((one) => one.by === "cross-field")) return "unknown";
    const padded = keys.size > essential.length ? fillKeys([...keys]) : outcome;
    return isFound(padded) ? padded : "unknown";
  };
  return failEach(searcher, outside.map(failuresOf), build);
}

export function findArray(searcher: Searcher, inside: readonly Atom[], outside: readonly Atom[]): Outcome {
  const termAt = (atom: Atom, index: number) => atom.prefix[index] ?? atom.items;
  const termsAt = (index: number) => inside.flatMap((atom) => termAt(atom, index) ?? []);
  const tupleLength = Math.max(0, ...[...inside, ...outside].map((atom) => atom.prefix.length));
  const ownSizes = inside.map(({ keywords: { minItems, maxItems = Infinity } }): Failure<number> => {
    return { by: "size", atLeast: minItems, below: maxItems + 1 };
  });

  // Past the tuple all places are alike, so each atom needs at most one more than those before it.
  const failuresOf = (atom: Atom, index: number): Failure<number>[] => {
    const { minItems, maxItems } = atom.keywords;
    const members = Array.from({ length: tupleLength + index + 1 }, (_, key): Failure<number>[] => {
      const term = termAt(atom, key);
      return term ? [{ by: "member", key, outside: term }] : [];
    });
    return [
      ...(minItems ? [{ by: "size", below: minItems } as const] : []),
      ...members.flat(),
      ...(maxItems === undefined ? [] : [{ by: "size", atLeast: maxItems + 1 } as const]),
    ];
  };

  const build = (failures: readonly Failure<number>[]): Outcome => {
    const { atLeast, below } = sizeRange([...ownSizes, ...failures]);
    const length = Math.max(atLeast, ...failures.map((one) => (one.by === "member" ? one.key + 1 : 0)));
    if (length >= below) return "none";
    if (length > largestValue) return "unknown";
    const indexes = Array.from({ length }, (_, index) => index);
    return fill(searcher, indexes, termsAt, failures, (values) => values);
  };
  return failEach(searcher, outside.map(failuresOf), build);
}
