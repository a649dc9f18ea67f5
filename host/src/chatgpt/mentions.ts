import { HostError } from "@extgen/sdk/internal";
import {
  isResourceLink,
  lintMentions,
  type MentionSearchParams,
  type MentionSearchResult,
  type ResourceLink,
  slots,
} from "@extgen/sdk/openai";
import { lintMentionResult, mentionToolOf } from "@extgen/sdk/openai-internal";
import { upgradeMentions } from "./older-shapes.js";
import { assertExtension } from "./platform.js";
import type { Session } from "./session.js";
import { rawField, structuredResultOf } from "./tool-results.js";

/** A malformed item is recorded and skipped. */
export async function searchMentions(session: Session, query: string): Promise<ResourceLink[]> {
  const { core, platform } = session;
  assertExtension(platform, "mentions");
  const { capabilities, tools } = await session.catalogue(slots.mentionsCapability);
  core.recorder.findings(lintMentions(capabilities, tools), "server");
  const tool = mentionToolOf(capabilities, tools);
  if (!tool) {
    const where = slots.mentionsCapability.path.join(".");
    throw new HostError(
      "no-mentions",
      `The server names no listed tool at capabilities.${where}.searchTool.`,
    );
  }
  const sent = await structuredResultOf(core, tool.name, { query } satisfies MentionSearchParams);
  const { value: result, findings } = upgradeMentions(tool.name, sent);
  core.recorder.findings([...findings, ...lintMentionResult(tool, result)], "server");
  const items = rawField<MentionSearchResult>(result, "items");
  if (Array.isArray(items)) return items.filter((item) => isResourceLink(item));
  throw new HostError("invalid-result", `${tool.name} gave no list of items.`);
}
