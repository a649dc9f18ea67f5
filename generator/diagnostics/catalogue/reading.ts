import type { DiagnosticKind } from "../diagnostic.js";

export const reading = {} as const satisfies Record<string, DiagnosticKind>;
