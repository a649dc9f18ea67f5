import { HostError, type Params, textOf, valueAt } from "@extgen/sdk/internal";
import type { HostCore } from "../core/host-core.js";

/** A tool's structured content, unchecked: `host.send` would refuse all of it for one malformed part. */
export async function structuredResultOf({ server }: HostCore, name: string, args: Params): Promise<unknown> {
  const result = await server.callTool({ name, arguments: args });
  if (result.isError) throw new HostError("tool-failed", `${name} failed: ${textOf(result)}`);
  return result.structuredContent;
}

/** A field of what should be a `T` and is not checked yet. If the spec renames the field, the build fails here. */
export const rawField = <T>(value: unknown, name: keyof T & string): unknown => valueAt(value, [name]);
