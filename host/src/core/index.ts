export { type Clock, type FakeClock, fakeClock } from "./clock.js";
export { createHost, type HostOf, type OptionsOf } from "./create-host.js";
export type { Csp, Directives } from "./csp.js";
export type { Family, ProfileEntry } from "./family.js";
export type { Choice, Field } from "./forms/fields.js";
export type { Form, FormAnswers } from "./forms/form.js";
export { type FramePolicy, standardFrame } from "./frame-policy.js";
export { Host } from "./host.js";
export type { Ids } from "./ids.js";
export type { LoadedSpec } from "./load-specs.js";
export type { LogEntry, LogFilter, MessageLog } from "./message-log.js";
export { capabilityNames } from "./options.js";
export type { CapabilityName, HandlerContext, HostOptions, Profile } from "./profile.js";
export type { HostEvent, Refusal, Violation } from "./recorder.js";
export {
  families,
  isProfileName,
  type ProfileName,
  profileOf,
  profiles,
  profileTitle,
  registerFamily,
} from "./registry.js";
export type { ServerErrorCode } from "./server-errors.js";
export type { ServerInfo, ServerLink } from "./server-link.js";
export type { Era, Protocol } from "./server-session.js";
export type { CommandServer, HttpServer, ServerSource, TransportServer } from "./server-source.js";
export { loadSpecs } from "./specs.js";
export type { UiResource } from "./ui-resource.js";
export { View } from "./view.js";
export type { Interaction, ViewState } from "./view-setup.js";
