/** One way in which a value breaks its type. It is also a Standard Schema issue. */
export interface Issue {
  /** From the checked value to the offending one. For a missing key, to that key. */
  readonly path: readonly (string | number)[];
  /** What should stand there, such as "a non-blank string". */
  readonly expected: string;
  readonly message: string;
}

/** Lists the issues of any value, and never throws. No issue means that the value is a `T`. */
export interface Check<T> {
  (value: unknown): readonly Issue[];
  /** Carries `T` for the compiler; nothing has it at run time. */
  readonly "~checked"?: T;
}

export const noIssues: readonly Issue[] = /* @__PURE__ */ Object.freeze([]);

const plainKey = /^[A-Za-z_$][\w$]{0,79}$/;

export function withStep(text: string, step: string | number): string {
  if (typeof step === "number") return `${text}[${step}]`;
  if (plainKey.test(step)) return text ? `${text}.${step}` : step;
  return `${text}[${JSON.stringify(step.slice(0, 80))}]`;
}

/** A path as it would be written in code, such as `content[0]._meta["acme/key"]`. Long keys are cut. */
export const pathText = (path: Issue["path"]): string => path.reduce(withStep, "");

/** `arm` names the arm of a union that the value came closest to. */
export function issueAt(path: Issue["path"], expected: string, arm?: string, where = pathText(path)): Issue {
  const message = (where ? `${where}: expected ` : "expected ") + expected;
  return { path, expected, message: arm ? `${message} (closest: ${arm})` : message };
}
