import {
  checkResourceLink,
  isResourceLink,
  lintMentions,
  type MentionSearchParams,
  mentionToolOf,
  type ResourceLink,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { describeIssues, valueAt } from "@extgen/sdk/runtime";
import { HostError } from "../runtime/host-error.js";
import { assertExtension } from "./platform.js";
import type { Session } from "./session.js";
import { structuredResultOf } from "./tool-results.js";

const rule = "valid-payload" satisfies RuleName;

/** A malformed item is recorded and skipped. */
export async function searchMentions(session: Session, query: string): Promise<ResourceLink[]> {
  const { core, platform } = session;
  assertExtension(platform, "mentions");
  const { capabilities, tools } = await session.catalogue();
  core.recorder.findings(lintMentions(capabilities, tools), "server");
  const subject = mentionToolOf(capabilities, tools)?.name;
  if (subject === undefined) {
    const where = slots.mentionsCapability.path.join(".");
    throw new HostError(
      "no-mentions",
      `The server names no listed tool at capabilities.${where}.searchTool.`,
    );
  }
  const result = await structuredResultOf(core, subject, { query } satisfies MentionSearchParams);
  const items: unknown = valueAt(result, ["items"]);
  if (!Array.isArray(items)) {
    throw new HostError("invalid-result", `${subject} gave no list at structuredContent.items.`, { rule });
  }
  for (const item of items.filter((item) => !isResourceLink(item))) {
    const message = `An item is no resource link, so it is skipped: ${describeIssues(checkResourceLink(item))}`;
    core.recorder.violation({ rule, severity: "warning", party: "server", subject, message });
  }
  return items.filter((item) => isResourceLink(item));
}
