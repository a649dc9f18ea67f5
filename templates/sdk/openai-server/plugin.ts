import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import * as slots from "../openai/slots.js";
import type { Finding } from "../runtime/finding.js";
import { lintManifest, onboardingSkillError } from "../openai-common/lint-manifest.js";
import { readSlot } from "../runtime/slot-access.js";
import { isInside } from "./contained-path.js";

/** What is wrong with the onboarding skill that `manifest` names: it must be a file inside `root`, links followed. */
export async function lintPlugin(root: string, manifest: unknown): Promise<Finding[]> {
  const findings = lintManifest(manifest);
  const skill = readSlot(slots.onboarding, manifest)?.onboardingSkill;
  if (findings.length > 0 || skill === undefined) return findings;
  const folder = await realpath(root);
  const real = await realpath(resolve(folder, skill)).catch(() => undefined);
  if (real === undefined) return [onboardingSkillError(skill, "doesn't exist")];
  if (!isInside(folder, real)) return [onboardingSkillError(skill, "links to something outside the plugin")];
  return (await stat(real)).isFile() ? [] : [onboardingSkillError(skill, "is not a file")];
}
