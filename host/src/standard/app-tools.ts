import { HostError, messageOf, type Params } from "@extgen/sdk/internal";
import {
  type CallToolResult,
  type StandardSchemaV1,
  specTypeSchemas,
  type Tool,
} from "@modelcontextprotocol/client";
import { firstIssue } from "../core/core-params.js";
import { listAll } from "../core/paging.js";
import { ownArguments } from "../core/tool-arguments.js";
import type { View } from "../core/view.js";

async function ask<T>(
  view: View,
  method: string,
  params: Params,
  schema: StandardSchemaV1<unknown, T>,
): Promise<T> {
  const result = await view
    .appPeer()
    .request(method, params)
    .catch((cause: unknown) => {
      throw new HostError("app-error", `The App failed on ${method}: ${messageOf(cause)}`, { cause });
    });
  const issue = firstIssue(schema, result);
  if (issue) throw new HostError("invalid-result", `The App gave an invalid answer to ${method}: ${issue}`);
  return result as T;
}

export async function listAppTools(view: View): Promise<readonly Tool[]> {
  if (view.state !== "open" || !view.appCapabilities?.tools) return [];
  const { items } = await listAll("tools/list", async (cursor) => {
    const { tools, nextCursor } = await ask(view, "tools/list", { cursor }, specTypeSchemas.ListToolsResult);
    return { items: tools, nextCursor };
  });
  return items;
}

export async function callAppTool(view: View, name: string, args: Params): Promise<CallToolResult> {
  if (view.state !== "open")
    throw new HostError("closed", `${view.id} is ${view.state}, so it has no tools.`);
  if (!view.appCapabilities?.tools) throw new HostError("unsupported", "The App did not declare `tools`.");
  return ask(view, "tools/call", { name, arguments: ownArguments(args) }, specTypeSchemas.CallToolResult);
}
