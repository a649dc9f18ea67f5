import type { McpServer } from "@modelcontextprotocol/server";
import type { SettingsReadResult } from "../openai/types/index.js";
import { quoted } from "../openai-common/finding.js";
import { argumentRefusal } from "../runtime/tool-input.js";
import { ServerError } from "./errors.js";

/** For the process, since HTTP makes a server for each request. */
const reported = new Set<string>();

/** Why a button's call with `{}` would fail, as far as the server tells. */
function buttonRefusal(server: McpServer, tool: string): string | undefined {
  // It is internal to the official server. Without it, every button is shown.
  const lookUp: unknown = Reflect.get(server, "toolInputSchemaJson");
  if (typeof lookUp !== "function") return undefined;
  const inputSchema: unknown = lookUp.call(server, tool);
  return inputSchema ? argumentRefusal({ inputSchema }, []) : "it is disabled or not registered";
}

/** Leaves out the buttons that wouldn't work now. It runs on each read, since tools come and go. */
export function withWorkingButtons(
  server: McpServer,
  declared: SettingsReadResult,
  report: (error: Error) => void,
): SettingsReadResult {
  function works(tool: string): boolean {
    const refusal = buttonRefusal(server, tool);
    if (refusal === undefined) return true;
    const message = `The settings leave out the button of the tool ${quoted(tool)}, since ${refusal}.`;
    if (!reported.has(message))
      report(new ServerError("invalid-declaration", message, { rule: "settings-layout" }));
    reported.add(message);
    return false;
  }
  if (!declared.layout) return declared;
  const layout = declared.layout
    .map((group) => ({
      ...group,
      items: group.items.filter((item) => item.kind !== "tool" || works(item.tool)),
    }))
    .filter(({ items }) => items.length > 0);
  return { ...declared, layout };
}
