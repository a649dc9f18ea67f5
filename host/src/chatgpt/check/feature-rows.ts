import type { Finding } from "@extgen/sdk/internal";
import {
  type ExtensionName,
  extensions,
  gaps,
  type Platform,
  platforms,
  type RuleName,
  support,
} from "@extgen/sdk/openai";
import { hasExtension } from "@extgen/sdk/openai-internal";
import { appRow, featureRow, type Verdicts } from "../../check/verdicts.js";
import type { ProfileName } from "../../core/registry.js";

export const platformOf = (host: ProfileName): Platform | undefined =>
  platforms.find((platform) => host === `chatgpt-${platform}`);

/** One use of an extension, with what is wrong with it on a host that has the extension. */
export interface Feature {
  readonly extension: ExtensionName;
  readonly findings: readonly Finding[];
  /** The tools whose Apps use it, and share those findings. */
  readonly apps?: readonly string[];
  /** Whether nothing else opens those Apps. */
  readonly isOnlyWayIn?: boolean;
  /** The only hosts that the findings concern, if not all. */
  readonly hosts?: readonly ProfileName[] | undefined;
}

const lack = (extension: ExtensionName, message: string): Finding => ({
  rule: "platform-support" satisfies RuleName,
  severity: "note",
  subject: extensions[extension].title,
  message,
  fix: "See that the App is still useful without it.",
});

function judge(
  verdicts: Verdicts,
  host: ProfileName,
  extension: ExtensionName,
  uses: readonly Feature[],
): void {
  const row = featureRow(extensions[extension].title);
  const platform = platformOf(host);
  if (!platform || !hasExtension(platform, extension)) {
    const note = lack(extension, "Not supported.");
    for (const { apps = [], isOnlyWayIn } of uses) {
      if (isOnlyWayIn) for (const app of apps) verdicts.record(appRow(app), [host], [], "unsupported");
    }
    return verdicts.record(row, [host], [note], "unsupported");
  }
  const notes = Object.values(gaps)
    .filter((gap) => gap.extension === extension && gap.platforms.includes(platform))
    .map(({ doc }) => lack(extension, `Supported, except: ${doc}`));
  const isPartial = notes.length > 0 || support[extension][platform] === "partial";
  verdicts.record(row, [host], notes, isPartial ? "partial" : "ok");
  for (const { findings, apps = [], hosts = [host] } of uses) {
    if (findings.length === 0 || !hosts.includes(host)) continue;
    for (const place of [row, ...apps.map(appRow)]) verdicts.record(place, [host], findings);
  }
}

/** A row for each extension in use, in the order of the spec's table. */
export function judgeFeatures(
  verdicts: Verdicts,
  hosts: readonly ProfileName[],
  features: readonly Feature[],
): void {
  for (const name of Object.keys(extensions)) {
    const uses = features.filter(({ extension }) => extension === name);
    if (uses[0]) for (const host of hosts) judge(verdicts, host, uses[0].extension, uses);
  }
}
