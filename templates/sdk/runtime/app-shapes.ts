import { closest } from "./closest-arm.js";
import { add, type Mismatch, type Mismatches, isFull } from "./explain.js";
import { ownField } from "./fields.js";
import type { Issue } from "./issue.js";
import { issuesOf } from "./list-issues.js";
import { isRecord } from "./slot-access.js";

/**
 * A type as a table. An app is downloaded each time it opens and checks few values, so its client
 * takes these, at under half the size, over the faster straight-line validators.
 */
export interface Shape {
  /** Of the value itself, without what it holds. */
  readonly test?: (value: unknown) => boolean;
  /** A shape without it is that of an object, and has no `test` either. */
  readonly expected?: string;
  readonly required?: Readonly<Record<string, Shape>>;
  readonly optional?: Readonly<Record<string, Shape>>;
  readonly items?: Shape;
  readonly allOf?: readonly Shape[];
  /** Beside it, the one key in `required` or `optional` is the tag of the arms. */
  readonly anyOf?: readonly Shape[];
}

function explain(shape: Shape, value: unknown): Mismatches {
  const { expected = "an object" } = shape;
  const test = shape.expected === undefined ? isRecord : shape.test;
  if (value === undefined || test?.(value) === false) return expected;
  const { required, optional, items, allOf, anyOf } = shape;
  let mismatches: Mismatch[] | undefined;
  for (const part of allOf ?? []) mismatches = add(mismatches, undefined, explain(part, value));
  for (const fields of [required, optional]) {
    for (const key of fields ? Object.keys(fields) : []) {
      const held = ownField(value as Record<string, unknown>, key);
      if (held !== undefined || fields === required)
        mismatches = add(mismatches, key, explain(fields?.[key] as Shape, held));
    }
  }
  const list = value as unknown[];
  for (let index = 0; items && index < list.length && !isFull(mismatches); index++)
    mismatches = add(mismatches, index, explain(items, list[index]));
  if (!anyOf || mismatches) return mismatches;

  const arms: [Mismatches][] = [];
  for (const arm of anyOf) {
    const found = explain(arm, value);
    if (found === undefined) return undefined;
    arms.push([found]);
  }
  return closest(value, expected, arms, Object.keys(required ?? optional ?? {})[0]);
}

export function checkOf(shape: Shape): (value: unknown) => readonly Issue[] {
  const explainShape = (value: unknown) => explain(shape, value);
  return (value) => issuesOf(explainShape, value);
}
