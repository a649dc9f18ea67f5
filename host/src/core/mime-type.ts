import { type Finding, valueAt } from "@extgen/sdk/internal";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";

/** MCP Apps demands its MIME type of an App's content item. Case doesn't count in a MIME type. */
export function lintMimeType(uri: string, item: unknown, severity: Finding["severity"]): Finding[] {
  const mimeType = valueAt(item, ["mimeType"]);
  if (typeof mimeType === "string" && mimeType.toLowerCase() === RESOURCE_MIME_TYPE) return [];
  const message = `mimeType is ${JSON.stringify(mimeType) ?? "missing"}, not "${RESOURCE_MIME_TYPE}".`;
  return [
    {
      rule: "resource-mime-type",
      severity,
      subject: uri,
      message,
      fix: `Set it to exactly ${RESOURCE_MIME_TYPE}.`,
    },
  ];
}
