// What the generated stubs are built on.
export * from "./app-link.js";
export * from "./dispatch.js";
export * from "./host-error.js";
export * from "./host-spec.js";
export * from "./observe-support.js";
export * from "./receive.js";
export * from "./senders.js";
export * from "./stub.js";
export * from "./tolerant-read.js";
export * from "./wire-pair.js";
export { coreCaller } from "../runtime/client-results.js";
