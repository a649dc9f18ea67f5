import {
  type MessageParams,
  type MessageResult,
  type ModelContextParams,
  type ModelContextResult,
  operations,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { isBackground, repeatsStructuredContent } from "@extgen/sdk/openai-internal";
import { readSlot, withoutSlot, withSlot } from "@extgen/sdk/internal";
import type { ChatGPTView } from "../chatgpt-view.js";
import { advertises, hasGap } from "../platform.js";
import type { Session } from "../session.js";
import type { AttachedContext } from "./attached-context.js";
import { assertContent } from "./content.js";

function showsSerializedCopy({ content = [], structuredContent }: ModelContextParams): boolean {
  if (!structuredContent) return false;
  const serialized = JSON.stringify(structuredContent);
  return content.some((block) => !isBackground(block) && repeatsStructuredContent(block, serialized));
}

/** Without the spec's capability this is the plain method of MCP Apps: no labels and no update id. */
export async function updateModelContext(
  { core, platform }: Session,
  view: ChatGPTView,
  attached: AttachedContext,
  params: ModelContextParams,
): Promise<ModelContextResult> {
  assertContent(platform, "modelContext", params.content ?? []);
  if (showsSerializedCopy(params)) {
    core.recorder.violation({
      rule: "hide-serialized-context" satisfies RuleName,
      severity: "warning",
      party: "app",
      subject: operations.updateModelContext.method,
      message: "A text block only repeats the structured content, and the user sees it.",
      fix: 'Set its annotations.audience to ["assistant"].',
      view: view.id,
    });
  }
  const labels = advertises(view.capabilities, slots.modelContextCapability);
  const thumbnails = labels && !hasGap(platform, "contextThumbnails");
  view.thread.contexts.add(attached);
  const updateId = await attached.replace(params, { labels, thumbnails });
  core.changed(view.id);
  return labels ? withSlot(slots.modelContextUpdate, {}, { updateId }) : {};
}

export function sendMessage(
  { platform, threads }: Session,
  view: ChatGPTView,
  params: MessageParams,
): MessageResult {
  assertContent(platform, "message", params.content);
  const { target = "active", send = true } = readSlot(slots.messageOptions, params) ?? {};
  const blocks = advertises(view.capabilities, slots.messageCapability)
    ? params.content
    : params.content.map((block) => withoutSlot(slots.contentTitle, block));
  const thread = target === "new" ? threads.start() : view.thread;
  if (send) thread.post("app", blocks);
  else thread.append(blocks);
  return {};
}
