import type { Finding } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { Ajv2020 } from "ajv/dist/2020.js";
import { reported, toolSubject } from "../../check/findings.js";
import { lintArrayItems } from "../array-items.js";

const metaSchema = "https://json-schema.org/draft/2020-12/schema";
const ajv = new Ajv2020({ validateFormats: false, logger: false, code: { optimize: false } });

function schemaFindings({ name, inputSchema }: Tool): Finding[] {
  const about = { severity: "warning", subject: toolSubject(name) } as const;
  const findings: Finding[] = [];
  const [error] = ajv.validate(metaSchema, inputSchema) ? [] : (ajv.errors ?? []);
  if (error) {
    findings.push({
      ...about,
      rule: "input-schema-valid",
      message: `inputSchema${error.instancePath} ${error.message}. ChatGPT and Codex refuse a schema that is not valid JSON Schema 2020-12.`,
      fix: "Correct it. Older drafts differ: a tuple is now prefixItems, and exclusiveMinimum a number.",
    });
  }
  return findings;
}

const hints = ["readOnlyHint", "destructiveHint", "openWorldHint"] as const;

function hintFindings({ name, annotations }: Tool): Finding[] {
  const missing = hints.filter((hint) => annotations?.[hint] === undefined);
  if (missing.length === 0) return [];
  return [
    {
      rule: "directory-hints",
      severity: "note",
      subject: toolSubject(name),
      message: `It doesn't set ${missing.join(", ")}, and ChatGPT's directory refuses such a tool.`,
      fix: `To be listed there, set each of ${hints.join(", ")} in annotations.`,
    },
  ];
}

/** What ChatGPT is reported to refuse in a tool. */
export const reportedFindings = (tool: Tool): Finding[] =>
  [...lintArrayItems(tool), ...schemaFindings(tool), ...hintFindings(tool)].map(reported);
