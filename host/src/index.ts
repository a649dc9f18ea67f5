export * from "@extgen/sdk/host";
export * from "./chatgpt/index.js";
export * from "./core/index.js";
export * from "./openwork/index.js";
