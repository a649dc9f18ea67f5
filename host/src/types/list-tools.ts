import type { Tool } from "@modelcontextprotocol/client";
import { createHost } from "../core/create-host.js";
import type { HostOptions } from "../core/profile.js";

/** The tools that a server offers to a plain MCP Apps host. None is called. */
export async function listTools(
  options: Pick<HostOptions, "server" | "timeout">,
  signal?: AbortSignal,
): Promise<readonly Tool[]> {
  signal?.throwIfAborted();
  const host = createHost({ ...options, profile: "standard", logSize: 0 });
  const stop = () => void host.close();
  signal?.addEventListener("abort", stop);
  try {
    return (await host.server.tools()).items;
  } finally {
    signal?.removeEventListener("abort", stop);
    await host.close();
  }
}
