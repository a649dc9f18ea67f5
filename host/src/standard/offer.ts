import type { Implementation, Tool } from "@modelcontextprotocol/client";
import type {
  McpUiDisplayMode,
  McpUiHostCapabilities,
  McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { styleVariables } from "../core/styles.js";
import type { UiResource } from "../core/ui-resource.js";

/** The room that an App has in each mode. Only inline does it choose its own height. */
export const containers: Record<McpUiDisplayMode, McpUiHostContext["containerDimensions"]> = {
  inline: { width: 720, maxHeight: 600 },
  fullscreen: { width: 1280, height: 800 },
  pip: { width: 400, height: 300 },
};

const everyBlock = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };

export const capabilitiesFor = ({ csp }: UiResource, hasSampling: boolean): McpUiHostCapabilities => ({
  openLinks: {},
  downloadFile: {},
  serverTools: { listChanged: true },
  serverResources: { listChanged: true },
  logging: {},
  message: everyBlock,
  updateModelContext: { ...everyBlock, structuredContent: {} },
  sandbox: { csp, permissions: {} },
  ...(hasSampling && { sampling: {} }),
});

export const contextFor = (tool: Tool, hostInfo: Implementation): McpUiHostContext => ({
  toolInfo: { tool },
  theme: "light",
  styles: { variables: styleVariables },
  displayMode: "inline",
  availableDisplayModes: ["inline", "fullscreen", "pip"],
  containerDimensions: containers.inline,
  locale: "en-US",
  timeZone: "UTC",
  userAgent: `${hostInfo.name}/${hostInfo.version}`,
  platform: "web",
  deviceCapabilities: { touch: false, hover: true },
  safeAreaInsets: { top: 0, right: 0, bottom: 0, left: 0 },
});
