// What `@extgen/host` shares with the SDK. It is no public API, and may change in any release.
export * from "../host-runtime/index.js";
export * from "../runtime/internal.js";
