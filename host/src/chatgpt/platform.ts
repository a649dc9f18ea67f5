import { openaiSpec } from "@extgen/sdk/host";
import { HostError, type Issue, keyOf, rawSlot, type Slot } from "@extgen/sdk/internal";
import {
  type ExtensionName,
  extensions,
  type GapName,
  gaps,
  type Platform,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { hasExtension } from "@extgen/sdk/openai-internal";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { declaredOnly, type FramePolicy } from "../core/frame-policy.js";
import type { Profile } from "../core/profile.js";

/** What is known of each platform beyond the support table. Of one that the table gains, nothing is. */
const known = new Map<string, { title: string; device: McpUiHostContext["platform"]; version?: string }>([
  // The least version that OpenAI's guide has Apps accept.
  ["desktop", { title: "desktop", device: "desktop", version: "26.928.20710" }],
  ["web", { title: "web", device: "web" }],
  ["ios", { title: "iOS", device: "mobile" }],
  ["android", { title: "Android", device: "mobile" }],
]);

export const platformTitle = (platform: Platform): string =>
  `ChatGPT ${known.get(platform)?.title ?? platform}`;

export const deviceOf = (platform: Platform): McpUiHostContext["platform"] => known.get(platform)?.device;

export const hasGap = (platform: Platform, gap: GapName): boolean => gaps[gap].platforms.includes(platform);

/** For an action of the user's, so no rule is broken. */
export function assertExtension(platform: Platform, extension: ExtensionName): void {
  if (hasExtension(platform, extension)) return;
  const { title } = extensions[extension];
  throw new HostError("unsupported", `${title}: not supported on ${platformTitle(platform)}.`);
}

export const advertises = (capabilities: object, slot: Slot): boolean =>
  rawSlot(slot, capabilities) !== undefined;

const ruleOfSkipped = ({ path }: Issue): RuleName | undefined =>
  path.includes(keyOf(slots.contentGroup)) ? "group-title" : undefined;

const frame: FramePolicy = {
  sandbox: ["allow-scripts", "allow-same-origin", "allow-forms"],
  readsListing: false,
  directives: (csp) => declaredOnly(csp, ["data:", "blob:"]),
};

export const profileOf = (platform: Platform): Profile => ({
  name: `chatgpt-${platform}`,
  title: platformTitle(platform),
  hostInfo: { name: "ChatGPT (simulated)", version: known.get(platform)?.version ?? "1.0.0" },
  specs: [openaiSpec],
  frame,
  eras: ["modern", "legacy"],
  platform,
  clientCapabilities: { elicitation: { form: {} } },
  ruleOfSkipped,
});
