import { keyOf, type Params, withoutSlot, withSlot } from "@extgen/sdk/internal";
import { constants, slots } from "@extgen/sdk/openwork";
import { lintReservedKeys, reservedSlots } from "@extgen/sdk/openwork-rules";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Recorder } from "../core/recorder.js";
import { schemaGuidanceFor } from "./schema-guidance.js";

/** A provider's result as the gateway passes it on. Its own additions are in `_meta` and one last text block. */
export function throughGateway(
  provided: CallToolResult,
  tool: Tool,
  args: Params,
  recorder: Recorder,
): CallToolResult {
  recorder.findings(lintReservedKeys(tool.name, provided), "server");
  const result = reservedSlots.reduce((rest, slot) => withoutSlot(slot, rest), provided);
  const guidance = schemaGuidanceFor(tool, args);
  if (!guidance) return result;
  // The model never sees `_meta`, so it gets the advice as text.
  const text = JSON.stringify({ [keyOf(slots.schemaGuidance)]: guidance });
  return withSlot(
    slots.schemaGuidance,
    { ...result, content: [...result.content, { type: "text", text }] },
    guidance,
  );
}

/** Binds the result of a launch to its App. */
export function withLaunchBinding(
  result: CallToolResult,
  tool: Tool,
  resourceUri: string,
  args: Params,
): CallToolResult {
  const bound = withSlot(slots.mcpApp, result, { toolName: tool.name, resourceUri, arguments: args });
  return withSlot(slots.serverTools, bound, { ...constants.gatewayTools });
}
