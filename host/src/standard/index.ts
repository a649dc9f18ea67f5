export type { AppContext, AppMessage, Download } from "./conversation.js";
export type { PlainForm } from "./plain-form.js";
export { standardProfile } from "./profile.js";
export { StandardHost, type StandardOptions } from "./standard-host.js";
export { type CallStatus, StandardView } from "./standard-view.js";
