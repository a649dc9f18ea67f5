export { checkCsp } from "./csp-checks.js";
export type { Finding, OpenWorkErrorCode } from "./finding.js";
export { checkReservedKeys, reservedSlots } from "./reserved-keys.js";
export { checkListedResource, checkResource, documentOf } from "./resource-checks.js";
export { checkCatalogue, checkResult, checkTransport } from "./server-checks.js";
export {
  appUriOf,
  checkAnnotations,
  checkAppCall,
  checkLaunchTool,
  declaresApp,
  runsAutomatically,
  type ToolLike,
} from "./tool-checks.js";
