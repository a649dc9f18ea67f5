import * as slots from "../openai/slots.js";
import type { OnboardingManifest } from "../openai/types/index.js";
import type { Finding } from "../runtime/finding.js";
import { rawSlot } from "../runtime/slot-access.js";
import { about, malformed, quoted } from "./finding.js";
import { rawField } from "./raw-fields.js";

/** A plugin's manifest, as far as onboarding goes. */
export interface PluginManifest {
  [key: string]: unknown;
  extensions?: { [vendor: string]: unknown; "com.openai"?: OnboardingManifest };
}

const subject = "plugin manifest";

export const onboardingSkillError = (path: string, fault: string): Finding =>
  about(subject).error(
    "onboarding-skill",
    `The onboarding skill ${quoted(path)} ${fault}.`,
    'Give the path of a packaged skill from the plugin root, as in "./skills/welcome/SKILL.md".',
  );

/** Judged for both kinds of separator, since a plugin is installed on any system. */
function leavesRoot(path: string): boolean {
  if (/^(?:[/\\]|[a-z][a-z\d+.-]*:)/i.test(path)) return true;
  let depth = 0;
  return path.split(/[/\\]/).some((step) => {
    if (step !== "" && step !== ".") depth += step === ".." ? -1 : 1;
    return depth < 0;
  });
}

/** What is wrong with a manifest's onboarding skill, without looking at the disk. `lintPlugin` does that too. */
export function lintManifest(manifest: unknown): Finding[] {
  const onboarding = rawSlot(slots.onboarding, manifest);
  if (onboarding === undefined) return [];
  const path = rawField<OnboardingManifest>(onboarding, "onboardingSkill");
  if (typeof path === "string" && leavesRoot(path))
    return [onboardingSkillError(path, "is outside the plugin")];
  return malformed(subject, slots.onboarding.path.join("."), slots.onboarding.check(onboarding));
}
