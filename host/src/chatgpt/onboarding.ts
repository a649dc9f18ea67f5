import { HostError, readSlot } from "@extgen/sdk/internal";
import { lintManifest, type RuleName, slots } from "@extgen/sdk/openai";
import { RecordedError } from "../core/recorder.js";
import type { Thread } from "./conversation/thread.js";
import { type FileStore, textIn } from "./files/store.js";
import { assertExtension } from "./platform.js";
import type { Session } from "./session.js";

export interface OnboardOptions {
  /** The plugin was installed during the active conversation, so setup runs there. */
  duringConversation?: boolean;
}

async function readSkill(files: FileStore, path: string): Promise<string> {
  const refusal = (fault: string, cause?: unknown) =>
    new HostError("invalid-manifest", `The onboarding skill ${JSON.stringify(path)} ${fault}.`, {
      rule: "onboarding-skill" satisfies RuleName,
      cause,
    });
  const { bytes } = await files
    .read(path)
    .catch((cause: unknown) => Promise.reject(refusal("is no file inside the plugin", cause)));
  return textIn(bytes) ?? Promise.reject(refusal("is not UTF-8 text"));
}

export async function onboard(session: Session, { duringConversation }: OnboardOptions): Promise<Thread> {
  const { core, platform, threads, options } = session;
  const { manifest, files } = options.plugin ?? {};
  assertExtension(platform, "onboarding");
  const findings = lintManifest(manifest);
  core.recorder.findings(findings, "server");
  const fault = findings.find(({ severity }) => severity === "error");
  if (fault) throw new RecordedError("invalid-manifest", fault.message, { rule: fault.rule });
  const path = readSlot(slots.onboarding, manifest)?.onboardingSkill;
  if (path === undefined)
    throw new HostError("no-onboarding", "`plugin.manifest` names no onboarding skill.");
  const text = files && (await readSkill(files, path));
  const thread = duringConversation ? threads.active : threads.start();
  thread.post("onboarding", text === undefined ? [] : [{ type: "text", text }], { path, text });
  return thread;
}
