import { constants, type RuleName, slots } from "@extgen/sdk/openwork";
import { rawSlot, withoutSlot, withSlot } from "@extgen/sdk/runtime";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { Recorder } from "../core/recorder.js";
import { keyOf } from "../runtime/host-side.js";
import type { Params } from "../runtime/senders.js";
import { schemaGuidanceFor } from "./schema-guidance.js";

const reservedSlots = [slots.mcpApp, slots.serverTools, slots.schemaGuidance];

function withoutReserved(result: CallToolResult, tool: Tool, recorder: Recorder): CallToolResult {
  const taken = reservedSlots.filter((slot) => rawSlot(slot, result) !== undefined);
  for (const slot of taken) {
    recorder.violation({
      rule: "reserved-meta-keys" satisfies RuleName,
      severity: "warning",
      party: "server",
      subject: tool.name,
      message: `The result sets _meta["${keyOf(slot)}"], which is reserved for the gateway.`,
      fix: "Use a key with a prefix of your own.",
    });
  }
  return taken.reduce((rest, slot) => withoutSlot(slot, rest), result);
}

/** A provider's result as the gateway passes it on. Its own additions are in `_meta` and one last text block. */
export function throughGateway(
  provided: CallToolResult,
  tool: Tool,
  args: Params,
  recorder: Recorder,
): CallToolResult {
  const result = withoutReserved(provided, tool, recorder);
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
