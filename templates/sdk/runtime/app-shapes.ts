import { maxIssues } from "./explain.js";
import { ownField } from "./fields.js";
import { type Issue, issueAt } from "./issue.js";

/**
 * A type as a table. An app is downloaded each time it opens and checks few values, so its client
 * takes these, at under half the size, over the faster straight-line validators.
 */
export interface Shape {
  /** Of the value itself, without what it holds. */
  readonly test?: (value: unknown) => boolean;
  readonly expected: string;
  readonly required?: Readonly<Record<string, Shape>>;
  readonly optional?: Readonly<Record<string, Shape>>;
  readonly items?: Shape;
  readonly allOf?: readonly Shape[];
  readonly anyOf?: readonly Shape[];
}

type Fault = [path: Issue["path"], expected: string];

/** A wrong kind of value is furthest from an arm, then a wrong literal in a key, which is most likely its tag. */
const distance = (faults: readonly Fault[]): number =>
  faults.reduce(
    (sum, [{ length }, expected]) =>
      sum + (length === 0 ? 1e6 : length === 1 && expected[0] === '"' ? 1e3 : 1),
    0,
  );

const none: readonly never[] = [];

function under(key: string | number, faults: readonly Fault[], found: readonly Fault[]): readonly Fault[] {
  return found.length === 0
    ? faults
    : [...faults, ...found.map(([path, wanted]): Fault => [[key, ...path], wanted])];
}

/** Stops once it has `limit` faults. A valid value makes no list of its own. */
function faultsOf(shape: Shape, value: unknown, limit: number): readonly Fault[] {
  if (value === undefined || shape.test?.(value) === false) return [[none, shape.expected]];
  const { required, optional, items, allOf, anyOf } = shape;
  let faults: readonly Fault[] = allOf?.flatMap((part) => faultsOf(part, value, limit)) ?? none;
  for (const fields of [required, optional]) {
    if (!fields) continue;
    for (const key of Object.keys(fields)) {
      const held = ownField(value as Record<string, unknown>, key);
      if (faults.length < limit && (held !== undefined || fields === required))
        faults = under(key, faults, faultsOf(fields[key] as Shape, held, limit));
    }
  }
  const list = value as unknown[];
  for (let index = 0; items && index < list.length && faults.length < limit; index++)
    faults = under(index, faults, faultsOf(items, list[index], limit));
  if (!anyOf || faults.length > 0 || anyOf.some((arm) => faultsOf(arm, value, 1).length === 0)) return faults;

  // Only a search for every fault needs the closest arm.
  return (limit > 1 ? anyOf : none)
    .map((arm) => faultsOf(arm, value, limit))
    .reduce(
      (closest, found) => (distance(found) < distance(closest) ? found : closest),
      [[none, shape.expected]],
    );
}

export function issuesIn(shape: Shape, value: unknown): Issue[] {
  try {
    return faultsOf(shape, value, maxIssues).map(([path, expected]) => issueAt(path, expected));
  } catch {
    return [issueAt([], "data that can be read")];
  }
}
