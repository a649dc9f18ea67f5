export { lintCsp } from "./csp-checks.js";
export type { OpenWorkFinding, OpenWorkErrorCode } from "./finding.js";
export { lintListedResource } from "../runtime/ui-document.js";
export { lintReservedKeys, reservedSlots } from "./reserved-keys.js";
export { lintResource } from "./resource-checks.js";
export { lintCatalogue, lintResult, lintTransport } from "./server-checks.js";
export {
  appUriOf,
  lintAnnotations,
  lintAppCall,
  lintLaunchTool,
  declaresApp,
  runsAutomatically,
  type ToolLike,
} from "./tool-checks.js";
