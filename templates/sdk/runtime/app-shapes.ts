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

function faultsOf(shape: Shape, value: unknown): Fault[] {
  const { test, expected, required, optional, items, allOf = [], anyOf } = shape;
  const whole: Fault[] = [[[], expected]];
  if (value === undefined || test?.(value) === false) return whole;

  const faults = allOf.flatMap((part) => faultsOf(part, value));
  function visit(key: string | number, inner: Shape, held: unknown) {
    if (faults.length >= maxIssues) return;
    for (const [path, wanted] of faultsOf(inner, held)) faults.push([[key, ...path], wanted]);
  }
  for (const fields of [required, optional]) {
    for (const [key, field] of Object.entries(fields ?? {})) {
      const held = ownField(value as Record<string, unknown>, key);
      if (held !== undefined || fields === required) visit(key, field, held);
    }
  }
  if (items) for (const [index, item] of (value as unknown[]).entries()) visit(index, items, item);
  if (!anyOf || faults.length > 0) return faults;

  let closest = whole;
  for (const arm of anyOf) {
    const found = faultsOf(arm, value);
    if (found.length === 0) return found;
    if (distance(found) < distance(closest)) closest = found;
  }
  return closest;
}

export function issuesIn(shape: Shape, value: unknown): Issue[] {
  try {
    return faultsOf(shape, value).map(([path, expected]) => issueAt(path, expected));
  } catch {
    return [issueAt([], "data that can be read")];
  }
}
