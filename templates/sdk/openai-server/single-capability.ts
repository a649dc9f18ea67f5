import type { McpServer } from "@modelcontextprotocol/server";
import type { Slot } from "../runtime/descriptors.js";
import { rawSlot } from "../runtime/slot-access.js";
import { ServerError } from "./errors.js";

/** A second registration would silently take the capability from the first. */
export function assertFirst({ server }: McpServer, capability: Slot): void {
  if (rawSlot(capability, server.getCapabilities()) === undefined) return;
  throw new ServerError(
    "invalid-declaration",
    `This server already advertises ${capability.path.join(".")}.`,
  );
}
