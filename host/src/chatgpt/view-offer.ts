import { type Platform, slots } from "@extgen/sdk/openai";
import { contentModalities, deepLinkScheme } from "@extgen/sdk/openai-internal";
import { withSlot } from "@extgen/sdk/internal";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Launch, ViewSetup } from "../core/view-setup.js";
import { displayOf } from "./display-modes.js";
import type { Instance } from "./instance.js";
import { advertises, deviceOf } from "./platform.js";
import type { Session } from "./session.js";

/** An App may open a deep link of the platform that it runs on. */
function linkProtocolsOn(platform: Platform): string[] {
  const scheme = deepLinkScheme(platform);
  return [...new Set(["http:", "https:", scheme ?? "https:"])];
}

/** What an App is told when it initializes. */
export function offerTo({ core, platform }: Session, instance: Instance, launch: Launch): ViewSetup {
  const capabilities = {
    serverTools: {},
    serverResources: {},
    openLinks: {},
    logging: {},
    message: contentModalities(platform, "message"),
    updateModelContext: { ...contentModalities(platform, "modelContext"), structuredContent: {} },
  };
  let context: McpUiHostContext = {
    theme: "light",
    locale: "en-US",
    platform: deviceOf(platform),
    toolInfo: { tool: launch.tool },
    ...displayOf(platform, instance.origin, launch.resource),
  };
  if (instance.deepLink) context = withSlot(slots.deepLink, context, instance.deepLink);
  if (advertises(core.advertise("app", {}), slots.modelContextCapability)) {
    context = withSlot(slots.modelContext, context, instance.attached.state);
  }
  return { ...launch, capabilities, context, linkProtocols: linkProtocolsOn(platform) };
}
