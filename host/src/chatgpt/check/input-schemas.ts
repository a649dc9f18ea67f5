import { argumentMismatches, type Finding, type Params } from "@extgen/sdk/internal";
import type { FileInput, MentionSearchParams, RuleName } from "@extgen/sdk/openai";
import type { Tool } from "@modelcontextprotocol/client";
import { toolSubject } from "../../check/findings.js";

function firstRefusal(
  tool: Tool | undefined,
  calls: readonly Params[],
  rule: RuleName,
  sent: string,
  fix: string,
): Finding[] {
  if (!tool) return [];
  for (const args of calls) {
    // The SDK's own checks have the keys of the top level.
    const refusal = argumentMismatches(tool, args).find(
      ({ code, path }) => path.length > (code === "missing" || code === "unknown" ? 1 : 0),
    )?.reason;
    if (refusal)
      return [
        {
          rule,
          severity: "error",
          subject: toolSubject(tool.name),
          message: `${sent}, but ${refusal}.`,
          fix,
        },
      ];
  }
  return [];
}

export const fileInputFindings = (tool: Tool): Finding[] =>
  firstRefusal(
    tool,
    [{ file: { name: "name", resourceUri: "uri" } } satisfies FileInput],
    "entrypoint-arguments",
    "A file entrypoint opens with {file: {name, resourceUri}}",
    "Declare file as an object with those two strings.",
  );

export const emptySearch = { query: "" } satisfies MentionSearchParams;

export const searchInputFindings = (tool: Tool | undefined): Finding[] =>
  firstRefusal(
    tool,
    [emptySearch],
    "valid-payload",
    "A mention search may send an empty query",
    "Declare query as a string of any length.",
  );

/** `values` are the settings as they were read. */
export const updateInputFindings = (tool: Tool | undefined, values: Params): Finding[] =>
  firstRefusal(
    tool,
    Object.entries(values).map(([name, value]) => ({ set: { [name]: value } })),
    "settings-update-tool",
    "An update holds only the settings that changed",
    "Let set accept each setting on its own.",
  );
