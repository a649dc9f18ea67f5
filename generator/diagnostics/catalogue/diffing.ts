import type { DiagnosticKind } from "../diagnostic.js";

export const diffing = {} as const satisfies Record<string, DiagnosticKind>;
