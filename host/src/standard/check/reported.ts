import type { Finding } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { reported, toolSubject } from "../../check/findings.js";

const portableName = /^[a-zA-Z0-9_-]{1,64}$/;
const combinators = ["anyOf", "oneOf", "allOf"];

/** What hosts of plain MCP Apps are reported to refuse in a tool. */
export function reportedFindings({ name, inputSchema }: Tool): Finding[] {
  const about = { severity: "warning", subject: toolSubject(name) } as const;
  const findings: Finding[] = combinators
    .filter((keyword) => keyword in inputSchema)
    .map((keyword) => ({
      ...about,
      rule: "input-schema-root",
      message: `Its inputSchema has ${keyword} at the root, and Claude refuses such a tool.`,
      fix: "Make the root a plain object, and move the alternatives into a property.",
    }));
  if (!portableName.test(name)) {
    findings.push({
      ...about,
      rule: "portable-tool-name",
      message: "MCP may allow this name, but Claude refuses every tool of a server that has one like it.",
      fix: "Use 1 to 64 ASCII letters, digits, underscores and hyphens.",
    });
  }
  return findings.map(reported);
}
