import { type Finding, valueAt } from "@extgen/sdk/internal";
import { constants, type RuleName } from "@extgen/sdk/mcp-apps";

/** MCP Apps demands its MIME type of an App's content item. Case doesn't count in a MIME type. */
export function lintMimeType(uri: string, item: unknown, severity: Finding["severity"]): Finding[] {
  const mimeType = valueAt(item, ["mimeType"]);
  if (typeof mimeType === "string" && mimeType.toLowerCase() === constants.mimeType) return [];
  const message = `mimeType is ${JSON.stringify(mimeType) ?? "missing"}, not "${constants.mimeType}".`;
  return [
    {
      rule: "resource-mime-type" satisfies RuleName,
      severity,
      subject: uri,
      message,
      fix: `Set it to exactly ${constants.mimeType}.`,
    },
  ];
}
