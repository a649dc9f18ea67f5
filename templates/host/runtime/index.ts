export { HostError } from "./host-error.js";
export { type Awaitable, advertise, type CallContext, type Counterpart, type HostSide } from "./host-side.js";
export { type ContextHolder, type Peer, type Peers, send, setContextSlot } from "./senders.js";
export { HostStub, type StubOptions } from "./stub.js";
