import { noticePollution } from "./fields.js";

/** A check lists no more issues than this. */
export const maxIssues = 50;

/**
 * What is wrong with a value: nothing, what it should have been, or the mismatches inside it. A valid
 * value allocates nothing, and paths are spelt out only at the end.
 */
export type Mismatches = undefined | string | Mismatch[];

export interface Mismatch {
  /** Absent when `inner` is about the same value. */
  readonly key: string | number | undefined;
  /** The arm of a union that the value was read as. */
  readonly arm: string | undefined;
  readonly inner: string | Mismatch[];
}

export type Explain = (value: unknown) => Mismatches;

/** False while only a verdict is wanted. One shared mismatch then stands for any, and loops end at the first. */
let explaining = true;
const anyMismatch: Mismatch[] = [];

export const isExplaining = (): boolean => explaining;

function added(
  mismatches: Mismatch[] | undefined,
  key: Mismatch["key"],
  inner: Mismatch["inner"],
): Mismatch[] {
  if (!explaining) return anyMismatch;
  const mismatch = { key, arm: undefined, inner };
  if (!mismatches) return [mismatch];
  mismatches.push(mismatch);
  return mismatches;
}

export const add = (
  mismatches: Mismatch[] | undefined,
  key: Mismatch["key"],
  inner: Mismatches,
): Mismatch[] | undefined => (inner === undefined ? mismatches : added(mismatches, key, inner));

export const asArm = (inner: Mismatches, arm: string | undefined): Mismatches =>
  inner === undefined || !explaining ? inner : [{ key: undefined, arm, inner }];

/** Stops a loop, so that the rest of a huge value is not read. */
export const isFull = (mismatches: Mismatch[] | undefined): boolean =>
  mismatches !== undefined && (!explaining || mismatches.length >= maxIssues);

/** For a getter or proxy that throws, or a stack that runs out. */
export const unreadable = "data that can be read";

export function mismatchesOf(explain: Explain, value: unknown, wanted = true): Mismatches {
  // A getter may run a check of its own.
  const outer = explaining;
  explaining = wanted;
  noticePollution();
  let mismatches: Mismatches = unreadable;
  try {
    mismatches = explain(value);
  } catch {
    // It stays unreadable.
  }
  explaining = outer;
  return mismatches;
}

export const passes = (explain: Explain, value: unknown): boolean =>
  mismatchesOf(explain, value, false) === undefined;
