import {
  type McpServer,
  MissingRequiredClientCapabilityError,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { capabilityPatch, plainValue } from "./capabilities.js";
import type { Slot } from "./descriptors.js";
import { ExtensionError } from "./errors.js";
import { readSlot, valueAt } from "./slot-access.js";

/** What a server knows of the client behind a request. */
export interface ClientView {
  protocolVersion: string;
  /** From MCP 2026-07-28 on, each request stands alone and a server sends none of its own. */
  modern: boolean;
  /** Unknown to a server that didn't see `initialize`, as on legacy HTTP without sessions. */
  capabilities: unknown;
}

const firstModernVersion = "2026-07-28";
/** What MCP says to assume of an HTTP request that names no version. */
const unnamedVersion = "2025-03-26";

export function getClientInfo({ server }: McpServer, ctx: ServerContext | undefined): ClientView {
  const negotiated = server.getNegotiatedProtocolVersion();
  const modern = negotiated !== undefined && negotiated >= firstModernVersion;
  return {
    protocolVersion: negotiated ?? ctx?.http?.req?.headers.get("mcp-protocol-version") ?? unnamedVersion,
    modern,
    capabilities: modern
      ? valueAt(ctx?.mcpReq.envelope, ["io.modelcontextprotocol/clientCapabilities"])
      : server.getClientCapabilities(),
  };
}

/** Throws when a request to this client could be shown but its answer would reach no one. */
export function assertRemembered(client: ClientView, what: string, rule?: string): void {
  if (client.modern || client.capabilities !== undefined) return;
  throw new ExtensionError(
    "stateless-connection",
    `${what} needs a client that this server remembers, and this one speaks MCP ${client.protocolVersion} without a session. Serve it over stdio or with session ids, or have it use ${firstModernVersion}.`,
    { rule },
  );
}

/** Throws MCP's own error, which tells the client what to advertise. */
export function requireClientCapability(slot: Slot, client: ClientView, what: string): void {
  if (readSlot(slot, client.capabilities) !== undefined) return;
  const requiredCapabilities = capabilityPatch({ ...slot, check: () => [] }, {}, plainValue(slot) ?? {});
  const message = `${what} needs the client capability ${slot.path.join(".")}.`;
  throw new MissingRequiredClientCapabilityError({ requiredCapabilities }, message);
}

/** Reads a capability of the client behind a request. One that is malformed reads as absent. */
export const clientCapabilityReader =
  <T>(slot: Slot<T>) =>
  (server: McpServer, ctx: ServerContext): T | undefined =>
    readSlot(slot, getClientInfo(server, ctx).capabilities);
