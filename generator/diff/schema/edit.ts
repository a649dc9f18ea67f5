import type { ChangeKind, ChangeSeverity, Pair } from "../change.js";
import type { Term } from "../compare/terms.js";

/** Where in two versions of a schema the walk stands. */
export interface Place {
  /** As in `.items[].title`. */
  path: string;
  /** The union arms passed on the way, where there was a choice. */
  arms: string[];
  /** The whole values that have one of `inner` here. */
  around: Pair<(inner: Term) => Term>;
}

/** A difference in how two schemas are written. Whether it matters is for the comparer to say. */
export interface Edit {
  path: string;
  arms: string[];
  kind: ChangeKind;
  /** Of a renamed field. */
  names?: Pair<string>;
  /** Follows the subject. `{verb}` at its start stands for "widens", "narrows" or "changes". */
  phrase: string;
  /** A further sentence for the reader, which is no part of the id. */
  hint?: string;
  /** For each side, the whole values that it may be alone in accepting because of this edit. */
  suspects: Partial<Pair<Term>>;
  /** How bad it is even if no value is affected. Without this, such an edit is no finding. */
  atLeast?: ChangeSeverity;
  /** A declared type came or went as an alternative, which is no accident of an example. */
  declared?: boolean;
  /** Code that names the field stops compiling. A witness may be among these. */
  breaksImports?: { suspects: Term };
}

export const keyStep = (key: string): string =>
  /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;

export const deprecation = (deprecated: boolean): Pick<Edit, "kind" | "phrase"> =>
  deprecated
    ? { kind: "deprecated", phrase: "is deprecated" }
    : { kind: "changed", phrase: "is no longer deprecated" };
