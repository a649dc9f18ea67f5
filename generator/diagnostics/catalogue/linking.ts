import type { DiagnosticKind } from "../diagnostic.js";

export const linking = {} as const satisfies Record<string, DiagnosticKind>;
