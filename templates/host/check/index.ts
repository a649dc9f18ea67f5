export { checkServer } from "./check-server.js";
export { type Format, formatReport, type TextOptions } from "./format/index.js";
export type { CheckOptions } from "./options.js";
export type { CheckFinding, CheckReport, GridRow, ServerSummary, Severity, Status } from "./report.js";
