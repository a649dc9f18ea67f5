import { noticePollution } from "./fields.js";

/** A check lists no more issues than this. */
export const maxIssues = 50;

/**
 * What is wrong with a value: nothing, what it should have been, or the faults inside it. A valid
 * value allocates nothing, and paths are spelt out only at the end.
 */
export type Faults = undefined | string | Fault[];

export interface Fault {
  /** Absent when `inner` is about the same value. */
  readonly key: string | number | undefined;
  /** The arm of a union that the value was read as. */
  readonly arm: string | undefined;
  readonly inner: string | Fault[];
}

export type Explain = (value: unknown) => Faults;

/** False while only a verdict is wanted. One shared fault then stands for any, and loops end at the first. */
let explaining = true;
const anyFault: Fault[] = [];

export const isExplaining = (): boolean => explaining;

function added(faults: Fault[] | undefined, key: Fault["key"], inner: Fault["inner"]): Fault[] {
  if (!explaining) return anyFault;
  const fault = { key, arm: undefined, inner };
  if (!faults) return [fault];
  faults.push(fault);
  return faults;
}

export const add = (faults: Fault[] | undefined, key: Fault["key"], inner: Faults): Fault[] | undefined =>
  inner === undefined ? faults : added(faults, key, inner);

export const asArm = (inner: Faults, arm: string | undefined): Faults =>
  inner === undefined || !explaining ? inner : [{ key: undefined, arm, inner }];

/** Stops a loop, so that the rest of a huge value is not read. */
export const isFull = (faults: Fault[] | undefined): boolean =>
  faults !== undefined && (!explaining || faults.length >= maxIssues);

/** For a getter or proxy that throws, or a stack that runs out. */
export const unreadable = "data that can be read";

export function faultsOf(explain: Explain, value: unknown, wanted = true): Faults {
  // A getter may run a check of its own.
  const outer = explaining;
  explaining = wanted;
  noticePollution();
  let faults: Faults = unreadable;
  try {
    faults = explain(value);
  } catch {
    // It stays unreadable.
  }
  explaining = outer;
  return faults;
}

export const passes = (explain: Explain, value: unknown): boolean =>
  faultsOf(explain, value, false) === undefined;
