import * as slots from "../openai/slots.js";
import type {
  MentionSearchParams,
  MentionSearchResult,
  MentionsCapability,
  ToolExtensions,
} from "../openai/types/index.js";
import { checkResourceLink } from "../openai/validators/index.js";
import { describeIssues } from "../runtime/errors.js";
import type { Finding } from "../runtime/finding.js";
import { listAt, rawSlot, readSlot } from "../runtime/slot-access.js";
import { argumentRefusal } from "../runtime/tool-input.js";
import { about, malformed, quoted, toolSubject } from "./finding.js";
import { rawField } from "./raw-fields.js";
import { isReadOnly, toolsByName } from "./tool-facts.js";

const searchKeys: (keyof MentionSearchParams)[] = ["query"];

const hasMarker = (tool: unknown): boolean =>
  rawField<ToolExtensions>(rawSlot(slots.toolExtensions, tool), "mentions/search") !== undefined;

/** The listed tool that searches for mentions: the one that the capability names, or without it the one with the deprecated marker. */
export function mentionToolOf<Tool>(capabilities: unknown, tools: readonly Tool[]): Tool | undefined {
  if (rawSlot(slots.mentionsCapability, capabilities) === undefined) return tools.find(hasMarker);
  const capability = readSlot(slots.mentionsCapability, capabilities);
  return capability && toolsByName(tools).get(capability.searchTool);
}

function lintSearchTool(tool: unknown, named: boolean): Finding[] {
  const { error, warning } = about(toolSubject(tool));
  const findings: Finding[] = [];
  if (!named) {
    const fix = `Advertise ${slots.mentionsCapability.path.join(".")} with its name as searchTool.`;
    findings.push(
      warning("mention-marker-deprecated", "It offers mentions through the deprecated marker.", fix),
    );
  }
  if (named && !isReadOnly(tool)) {
    const fix = "Set annotations.readOnlyHint to true.";
    findings.push(
      error("mention-tool-read-only", "It searches for mentions but isn't marked read-only.", fix),
    );
  }
  if (!listAt(tool, ["_meta", "ui", "visibility"]).includes("app")) {
    const fix = 'List "app" in _meta.ui.visibility.';
    findings.push(
      error("mention-tool-visibility", "It searches for mentions but isn't visible to apps.", fix),
    );
  }
  const refusal = argumentRefusal(tool, searchKeys);
  if (refusal) {
    const message = `A mention search sends only a query, but ${refusal}.`;
    findings.push(error("valid-payload", message, "Let inputSchema accept { query } alone."));
  }
  return findings;
}

/** What is wrong with how a server offers mentions, given its capabilities and its listed tools. */
export function lintMentions(capabilities: unknown, tools: readonly unknown[]): Finding[] {
  const subject = "mentions capability";
  const capability = rawSlot(slots.mentionsCapability, capabilities);
  const tool = mentionToolOf(capabilities, tools);
  if (tool !== undefined) return lintSearchTool(tool, capability !== undefined);
  if (capability === undefined) return [];
  const issues = slots.mentionsCapability.check(capability);
  if (issues.length > 0) return malformed(subject, "capability", issues);
  const message = `It names the tool ${quoted(rawField<MentionsCapability>(capability, "searchTool"))}, which isn't listed.`;
  return [about(subject).error("mention-tool-exists", message, "Register that tool, or correct searchTool.")];
}

/** What is wrong with the structured content that a search tool returned. A bad item costs only itself. */
export function lintMentionResult(tool: unknown, result: unknown): Finding[] {
  const { error, warning } = about(toolSubject(tool));
  const items = rawField<MentionSearchResult>(result, "items");
  const fix = "Return structuredContent.items, a list of resource links.";
  if (!Array.isArray(items))
    return [error("valid-payload", "It gave no list at structuredContent.items.", fix)];
  return items
    .map((item) => checkResourceLink(item))
    .filter((issues) => issues.length > 0)
    .map((issues) => `An item is no resource link, so it is skipped: ${describeIssues(issues)}`)
    .map((message) => warning("valid-payload", message, fix));
}
