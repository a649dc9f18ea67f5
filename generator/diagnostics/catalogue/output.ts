import type { DiagnosticKind } from "../diagnostic.js";

export const output = {} as const satisfies Record<string, DiagnosticKind>;
