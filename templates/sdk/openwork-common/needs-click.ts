import { approvalMessage } from "../openwork/constants.js";
import { valueAt } from "../runtime/slot-access.js";

/** The code that OpenWork documents. An app is sent only the message. */
const approvalCode = "tool_requires_approval";

/**
 * Whether a tool call was refused for want of a recent click in the app. The tool has not run, so it
 * is safe to call it again from a click handler. Takes the errors of `callTool` and of `App.callServerTool`.
 */
export const needsClick = (error: unknown): boolean =>
  error instanceof Error &&
  // A tool that ran may fail in any words.
  !valueAt(error, ["cause", "isError"]) &&
  [approvalMessage, approvalCode].some((sign) => error.message.includes(sign));
