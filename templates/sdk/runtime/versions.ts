import type { Operation } from "./descriptors.js";

/** Whether a version of MCP has the operation. With no version known, it may. */
export function existsIn({ versions }: Operation, protocolVersion: string | undefined): boolean {
  if (!versions || !protocolVersion) return true;
  const { from = protocolVersion, to = protocolVersion } = versions;
  return from <= protocolVersion && protocolVersion <= to;
}
