import { anyResult, type Params, valueAt } from "@extgen/sdk/internal";
import type { Platform } from "@extgen/sdk/openai";
import { ProtocolErrorCode } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { ChatGPTHost } from "../../../../host/src/chatgpt/chatgpt-host.js";
import type { ChatGPTView } from "../../../../host/src/chatgpt/chatgpt-view.js";
import { memoryFiles } from "../../../../host/src/chatgpt/files/memory-files.js";
import { probeServer } from "./server.js";

export type Observed = "supported" | "partial" | "unsupported";

/** Uses one extension on a simulated host, and tells how much of it worked. */
export type Probe<Name> = (platform: Name) => Promise<Observed>;

/** Whether a use of a feature had its effect. */
export type Trial = (host: ChatGPTHost) => Promise<boolean>;

export async function connect(view: ChatGPTView) {
  const app = new App({ name: "probe", version: "1.0.0" }, {}, { autoResize: false });
  await app.connect(view.transport);
  await view.ready();
  return {
    view,
    app,
    request: (method: string, params: Params) => app.request({ method, params }, anyResult),
  };
}

const refusalCodes: unknown[] = ["unsupported", ProtocolErrorCode.MethodNotFound];
const refusalRules = ["content-supported", "form-supported", "form-capabilities"];

/** False only when the host refuses for want of support, or the feature has no effect. Any other failure throws. */
async function passes(platform: Platform, trial: Trial): Promise<boolean> {
  const host = new ChatGPTHost(platform, {
    server: probeServer,
    files: memoryFiles({ "note.txt": "first" }),
    plugin: {
      manifest: { extensions: { "com.openai": { onboardingSkill: "setup.md" } } },
      files: memoryFiles({ "setup.md": "Set up." }),
    },
    onForm: (form) => form.submit(),
  });
  try {
    return await trial(host);
  } catch (error) {
    const isRefused =
      refusalCodes.includes(valueAt(error, ["code"])) ||
      host.violations.some(({ rule }) => refusalRules.includes(rule));
    if (isRefused) return false;
    throw error;
  } finally {
    await host.close();
  }
}

/** `main` tries the extension, and each of `parts` something of it that a platform may lack. */
export const probe =
  (main: Trial, ...parts: Trial[]): Probe<Platform> =>
  async (platform): Promise<Observed> => {
    if (!(await passes(platform, main))) return "unsupported";
    const outcomes = await Promise.all(parts.map((part) => passes(platform, part)));
    return outcomes.every(Boolean) ? "supported" : "partial";
  };
