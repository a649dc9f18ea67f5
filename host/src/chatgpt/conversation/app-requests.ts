import {
  type MessageParams,
  type MessageResult,
  type ModelContextParams,
  type ModelContextResult,
  operations,
  type Platform,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { isBackground, repeatsStructuredContent } from "@extgen/sdk/openai-internal";
import { invalidParams, readSlot, withoutSlot, withSlot } from "@extgen/sdk/internal";
import type { View } from "../../core/view.js";
import type { Instance } from "../instance.js";
import { advertises, deviceOf, hasGap, platformTitle } from "../platform.js";
import type { Session } from "../session.js";
import { assertContent } from "./content.js";

function showsSerializedCopy({ content = [], structuredContent }: ModelContextParams): boolean {
  if (!structuredContent) return false;
  const serialized = JSON.stringify(structuredContent);
  return content.some((block) => !isBackground(block) && repeatsStructuredContent(block, serialized));
}

/** Without the spec's capability this is the plain method of MCP Apps: no labels and no update id. */
export async function updateModelContext(
  { core, platform }: Session,
  view: View,
  { attached, thread }: Instance,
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
  thread.contexts.add(attached);
  const updateId = await attached.replace(params, { labels, thumbnails });
  core.changed(view.id);
  return labels ? withSlot(slots.modelContextUpdate, {}, { updateId }) : {};
}

/** OpenAI's guide gives drafts to desktop and web alone, and a phone only its active thread. */
function assertMessageOptions(platform: Platform, target: string, send: boolean): void {
  const device = deviceOf(platform);
  const lacking =
    (!send && device !== "desktop" && device !== "web" && "takes no drafts") ||
    (target !== "active" && device === "mobile" && "sends a message only to the active thread");
  if (!lacking) return;
  throw invalidParams(`${platformTitle(platform)} ${lacking}.`, {
    rule: "message-options-supported" satisfies RuleName,
    fix: 'Ask supports("drafts") first, and otherwise send the message to the active thread.',
  });
}

export function sendMessage(
  { platform, threads }: Session,
  view: View,
  instance: Instance,
  params: MessageParams,
): MessageResult {
  assertContent(platform, "message", params.content);
  const { target = "active", send = true } = readSlot(slots.messageOptions, params) ?? {};
  assertMessageOptions(platform, target, send);
  const blocks = advertises(view.capabilities, slots.messageCapability)
    ? params.content
    : params.content.map((block) => withoutSlot(slots.contentTitle, block));
  const thread = target === "new" ? threads.start() : instance.thread;
  if (send) thread.post("app", blocks);
  else thread.append(blocks);
  return {};
}
