// What `react` exports whatever the specs are.
export * from "./draft-hook.js";
export * from "./host-hooks.js";
export { useLive } from "./live.js";
export * from "./provider.js";
export * from "./tool-hooks.js";
