export { checkServer } from "./check-server.js";
// For a family of your own.
export type { FamilyCheck } from "./family.js";
export { type Format, formatReport } from "./format/index.js";
export type { FormatOptions } from "./format/options.js";
export type { CheckOptions } from "./options.js";
export type {
  CheckFinding,
  CheckReport,
  GridRow,
  Screenshots,
  ServerSummary,
  Severity,
  Status,
} from "./report.js";
export { judgeAsStandard } from "./standard-rules.js";
export type { Survey } from "./survey.js";
export { appRow, featureRow, serverRow, type Verdicts } from "./verdicts.js";
