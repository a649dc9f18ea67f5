export type { Gap, Operation, Party, ResultType, Rule, Slot, Support } from "./descriptors.js";
export { type ErrorCode, ExtensionError, messageOf } from "./errors.js";
export type { Finding, Severity } from "./finding.js";
export type { Check, Issue } from "./issue.js";
export { RpcError } from "./rpc-error.js";
export { readSlot, withoutSlot, withSlot } from "./slot-access.js";
export type { SafeParseResult, TypeSchema } from "./standard-schema.js";
