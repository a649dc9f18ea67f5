// Loads every entry point of the bundled specs' packages, each of which must have types.
import assert from "node:assert/strict";
import { type GlobalEntrypoint, isGlobalEntrypoint } from "@extgen/sdk/openai";

export * as host from "@extgen/host";
export * as check from "@extgen/host/check";
export * as dev from "@extgen/host/dev";
export * as app from "@extgen/sdk/app";
export * as stubs from "@extgen/sdk/host";
export * as openwork from "@extgen/sdk/openwork";
export * as openworkRules from "@extgen/sdk/openwork-rules";
export * as patterns from "@extgen/sdk/patterns";
export * as runtime from "@extgen/sdk/runtime";
export * as server from "@extgen/sdk/server";

// @ts-expect-error The installed types are real, and not `any`.
const wrong: GlobalEntrypoint = { type: "thread" };
assert.deepEqual([isGlobalEntrypoint({ type: "global" }), isGlobalEntrypoint(wrong)], [true, false]);
