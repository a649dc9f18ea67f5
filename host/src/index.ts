export * from "@extgen/sdk/host";
export * from "./chatgpt/index.js";
export * from "./core/index.js";
export type { Profiles } from "./families.js";
export * from "./openwork/index.js";
export * from "./standard/index.js";
