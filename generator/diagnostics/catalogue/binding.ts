import type { DiagnosticKind } from "../diagnostic.js";

export const binding = {} as const satisfies Record<string, DiagnosticKind>;
