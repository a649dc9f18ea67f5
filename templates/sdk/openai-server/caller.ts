import type { ServerContext } from "@modelcontextprotocol/server";
import type { Setup } from "./options.js";

/** The person behind a request, if the `caller` option names one. */
export async function namedCaller({ caller }: Setup, ctx: ServerContext): Promise<string | undefined> {
  const name: unknown = await caller?.(ctx);
  return typeof name === "string" && name !== "" ? name : undefined;
}
