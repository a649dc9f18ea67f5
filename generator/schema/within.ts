import { isJsonObject, own, type Path, type Within } from "./schema.js";

interface Found {
  value: unknown;
  path: Path;
}

function stepFrom({ value, path }: Found, step: string): Found[] {
  if (step === "[]") {
    return Array.isArray(value)
      ? value.map((item, at) => ({ value: item, path: [...path, at] }))
      : [{ value, path }];
  }
  if (!isJsonObject(value)) return [];
  if (step === "{}") return Object.keys(value).map((key) => ({ value: key, path: [...path, key] }));
  const inner = own(value, step);
  return inner === undefined ? [] : [{ value: inner, path: [...path, step] }];
}

const follow = (value: unknown, steps: readonly string[]): Found[] =>
  steps.reduce<Found[]>(
    (found, step) => found.flatMap((from) => stepFrom(from, step)),
    [{ value, path: [] }],
  );

/** The steps of a path before its first `[]` or `{}`. */
export function stemOf(steps: readonly string[]): string[] {
  const fan = steps.findIndex((step) => step === "[]" || step === "{}");
  return steps.slice(0, fan < 0 ? undefined : fan);
}

/** Where `value` breaks the rule. An empty list at `among` leads somewhere: nothing is within it. */
export function unlistedValues({ each, among }: Within, value: unknown): Path[] {
  const stem = stemOf(among);
  if (follow(value, stem).length === 0) return [];
  const allowed = new Set(follow(value, among).map((found) => found.value));
  return follow(value, each)
    .filter((found) => !allowed.has(found.value))
    .map((stray) =>
      among[stem.length] === "{}" && typeof stray.value === "string" ? [...stem, stray.value] : stray.path,
    );
}
