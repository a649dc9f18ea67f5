import { Client } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { transportTo } from "../../server/support/connect.js";

export const newClient = (era, options = {}) =>
  new Client(
    { name: "test", version: "1.0.0" },
    { ...options, versionNegotiation: era === "modern" ? { mode: { pin: "2026-07-28" } } : undefined },
  );

/** Connects a client to a server's factory, or over `stdio` to a program. */
export async function link(client, server, via = "memory") {
  await client.connect(await transportTo(server, via));
  onTestFinished(() => client.close());
}
