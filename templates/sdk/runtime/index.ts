// Modules that need an official MCP package stay out, so that this entry point has no dependency.
export * from "./descriptors.js";
export * from "./errors.js";
export * from "./issue.js";
export * from "./slot-access.js";
