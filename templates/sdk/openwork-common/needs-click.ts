/** The code that OpenWork documents, and the words that reach an app in its place. */
const approvalRefusal = /tool_requires_approval|requires user approval/;

/**
 * Whether a tool call was refused for want of a recent click in the app. The tool has not run, so it
 * is safe to call it again from a click handler. Takes the errors of `callTool` and of `App.callServerTool`.
 */
export const needsClick = (error: unknown): boolean =>
  error instanceof Error && approvalRefusal.test(error.message);
