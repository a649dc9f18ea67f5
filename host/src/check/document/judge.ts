import type { FramePolicy } from "../../core/frame-policy.js";
import { type ProfileName, profileOf } from "../../core/registry.js";
import { appItemOf, uiResourceOf, uiUriOf } from "../../core/ui-resource.js";
import { resourceSubject } from "../findings.js";
import type { Survey } from "../survey.js";
import { appRow, type Verdicts } from "../verdicts.js";
import { type BlockedLoads, blockedLoads } from "./blocked-loads.js";
import { deadPageFindings } from "./dead-page.js";
import { scanLimitMs } from "./scanner.js";

/** What the App at `uri` can't load or run in such a frame. */
export function documentFindings(uri: string, survey: Survey, frame: FramePolicy): BlockedLoads[] {
  if (!survey.scans.has(uri)) return [];
  const [scan, subject] = [survey.scans.get(uri), resourceSubject(uri)];
  if (!scan) {
    const message = `Its document nests too deeply, or takes over ${scanLimitMs / 1000} s to parse, so nobody knows whether it would show.`;
    return [
      {
        rule: "not-examined",
        severity: "error",
        subject,
        message,
        fix: "Make it smaller, or nest it less deeply.",
        addresses: [],
      },
    ];
  }
  const item = appItemOf(uri, survey.resources.get(uri)?.value?.contents ?? []);
  const blocked = blockedLoads(
    subject,
    scan,
    uiResourceOf(uri, item, frame, survey.listed.get(uri)).directives,
  );
  const loadsAnything = scan.loads.length > blocked.flatMap(({ addresses }) => addresses).length;
  const dead = deadPageFindings(scan, frame, loadsAnything);
  return [...blocked, ...dead.map((finding) => ({ ...finding, subject, addresses: [] }))];
}

/** Judges each App's loads by the policy of each host's frame. */
export function judgeDocuments(verdicts: Verdicts, hosts: readonly ProfileName[], survey: Survey): void {
  for (const frame of new Set(hosts.map((host) => profileOf(host).frame))) {
    const framed = hosts.filter((host) => profileOf(host).frame === frame);
    const ofUri = new Map([...survey.scans.keys()].map((uri) => [uri, documentFindings(uri, survey, frame)]));
    for (const tool of survey.tools) {
      const findings = ofUri.get(uiUriOf(tool) ?? "");
      if (findings) verdicts.record(appRow(tool.name), framed, findings);
    }
  }
}
