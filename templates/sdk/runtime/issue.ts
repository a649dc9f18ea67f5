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

/** A path as it would be written in code, such as `content[0]._meta["acme/key"]`. Long keys are cut. */
export function pathText(path: Issue["path"]): string {
  let text = "";
  for (const step of path) {
    if (typeof step === "number") text += `[${step}]`;
    else if (plainKey.test(step)) text += text ? `.${step}` : step;
    else text += `[${JSON.stringify(step.slice(0, 80))}]`;
  }
  return text;
}

/** `arm` names the arm of a union that the value came closest to. */
export function issueAt(path: Issue["path"], expected: string, arm?: string): Issue {
  const where = path.length > 0 ? `${pathText(path)}: ` : "";
  return { path, expected, message: `${where}expected ${expected}${arm ? ` (closest: ${arm})` : ""}` };
}
