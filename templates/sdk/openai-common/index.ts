export * from "./content-blocks.js";
export * from "./content-support.js";
export * from "./deep-links.js";
export * from "./for-servers.js";
export * from "./platform-support.js";
