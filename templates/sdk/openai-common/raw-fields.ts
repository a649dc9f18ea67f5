import { listAt, valueAt } from "../runtime/slot-access.js";

/** The keys of any arm of `T`. */
export type FieldName<T> = (T extends unknown ? keyof T : never) & string;

/** A field of what should be a `T` but is not yet checked. The compiler holds its name to the type. */
export const rawField = <T = never>(value: unknown, name: NoInfer<FieldName<T>>): unknown =>
  valueAt(value, [name]);

/** As `rawField`, with no items when the field is no list. */
export const rawList = <T = never>(value: unknown, name: NoInfer<FieldName<T>>): readonly unknown[] =>
  listAt(value, [name]);
