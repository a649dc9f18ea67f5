import { readFileSync } from "node:fs";
import { packagePath } from "../package-root.js";
import type { Definitions, Schema } from "../schema/schema.js";

/** `spec/mcp/core.json`, which `scripts/pin-core-schema.ts` writes. */
export interface CorePin {
  format: "extgen-core";
  formatVersion: 1;
  protocolVersion: string;
  /** The last version of the era with `initialize`. */
  legacyVersion: string;
  address: string;
  revision: string;
  sha256: string;
  legacySha256: string;
  definitions: Record<string, Schema>;
}

export const corePinPath = packagePath("spec/mcp", "core.json");

let definitions: Definitions | undefined;

/** The types of the official MCP schema, each named `MCP.X`. They accept what either protocol era sends. */
export function coreDefinitions(): Definitions {
  definitions ??= new Map(
    Object.entries((JSON.parse(readFileSync(corePinPath, "utf8")) as CorePin).definitions),
  );
  return definitions;
}
