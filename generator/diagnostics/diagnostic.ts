/** A text that was read, under the name that its diagnostics show. */
export interface Source {
  file: string;
  text: string;
}

/** Line and column count from 1. */
export interface Position {
  source: Source;
  line: number;
  column: number;
}

export type Severity = "error" | "warning";

/** One entry of the catalogue. `message` and `fix` may hold `{name}` placeholders. */
export interface DiagnosticKind {
  severity: Severity;
  message: string;
  fix: string;
}

export interface Diagnostic extends DiagnosticKind {
  code: string;
  /** Absent for a fact that was read from an extract, and for a problem with no place. */
  at?: Position;
}
