export { checkServer } from "./check-server.js";
export { type Format, formatReport } from "./format/index.js";
export type { FormatOptions } from "./format/options.js";
export type { CheckOptions } from "./options.js";
export type { CheckFinding, CheckReport, GridRow, ServerSummary, Severity, Status } from "./report.js";
