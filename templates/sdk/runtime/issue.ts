/** One way in which a value breaks its type. It is also a Standard Schema issue. */
export interface Issue {
  /** From the checked value to the offending one. For a missing key, to that key. */
  readonly path: readonly (string | number)[];
  /** What should stand there, such as "a non-blank string". */
  readonly expected: string;
  readonly message: string;
}

declare const checked: unique symbol;

/** Lists the issues of any value, and never throws. No issue means that the value is a `T`. */
export interface Check<T> {
  (value: unknown): readonly Issue[];
  /** Carries `T` for the compiler; nothing has it at run time. */
  readonly [checked]?: T;
}
