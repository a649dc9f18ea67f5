export { type Clock, type FakeClock, fakeClock } from "./clock.js";
export {
  createHost,
  type HostOf,
  isProfileName,
  type OptionsOf,
  type ProfileName,
  profiles,
  profileTitle,
} from "./create-host.js";
export type { Csp } from "./csp.js";
export { Host } from "./host.js";
export type { Ids } from "./ids.js";
export type { LogEntry, LogFilter, MessageLog } from "./message-log.js";
export { capabilityNames } from "./options.js";
export type { CapabilityName, HandlerContext, HostOptions } from "./profile.js";
export type { HostEvent, Refusal, Violation } from "./recorder.js";
export type { ServerErrorCode } from "./server-errors.js";
export type { ServerInfo, ServerLink } from "./server-link.js";
export type { Protocol } from "./server-session.js";
export type { CommandServer, HttpServer, ServerSource, TransportServer } from "./server-source.js";
export type { UiResource } from "./ui-resource.js";
export { View } from "./view.js";
export type { Interaction, ViewState } from "./view-setup.js";
