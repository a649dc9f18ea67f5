import { formatRules } from "./formats.js";
import { textsMatching } from "./pattern-sample.js";
import type { Shape } from "./shapes.js";

/** No sample has more characters, items or keys than this. */
export const maxSampleSize = 4096;

export function leastSize(shape: Shape, keyword: "minLength" | "minItems" | "minProperties"): number {
  return Math.min(Math.max(0, ...shape.map((part) => part[keyword] ?? 0)), maxSampleSize);
}

/** Strings worth trying for `shape`, the likeliest first. */
export function stringCandidates(shape: Shape): string[] {
  const length = leastSize(shape, "minLength");
  const formatted = shape.flatMap(({ format }) => (format ? [formatRules[format].sample] : []));
  const matching = shape.flatMap(({ pattern }) =>
    pattern === undefined
      ? []
      : [length > 1 ? length : 0, 0, 1].flatMap((stretch) => textsMatching(pattern, stretch)),
  );
  const seeds = [...formatted, ...matching, "a", matching.join(""), "a:a", "/", ""];
  const lengths = [length, Math.ceil(length / 4) * 4];
  return seeds.flatMap((seed) => [...lengths.map((size) => seed.padEnd(size, "a")), `${seed}a`]);
}

/** Numbers worth trying for `shape`, the likeliest first. */
export function numberCandidates(shape: Shape): number[] {
  const bounds = shape
    .flatMap((part) => [part.minimum, part.exclusiveMinimum, part.maximum, part.exclusiveMaximum])
    .filter((bound) => bound !== undefined);
  const steps = [1, ...shape.flatMap((part) => part.multipleOf ?? [])];
  const multiples = [0, ...bounds].flatMap((bound) =>
    steps.flatMap((step) =>
      [1, 0, -1, 2].map((by) => Number(((Math.floor(bound / step) + by) * step).toPrecision(15))),
    ),
  );
  const middles = bounds.flatMap((low) => bounds.map((high) => (low + high) / 2));
  return [1, 0, ...bounds, ...multiples, ...middles];
}
