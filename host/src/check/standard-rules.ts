import { declaresApp, type Finding } from "@extgen/sdk/internal";
import { lintMimeType } from "../core/mime-type.js";
import type { ProfileName } from "../core/registry.js";
import { appItemOf, uiUriOf } from "../core/ui-resource.js";
import { unreadableApp, unusableCspEntries, unusableUri } from "./apps.js";
import { isCommon, resourceSubject } from "./findings.js";
import type { Survey } from "./survey.js";
import { appCallsRow, appRow, serverRow, type Verdicts } from "./verdicts.js";

function mimeTypeFindings(uri: string, { resources }: Survey): Finding[] {
  const item = appItemOf(uri, resources.get(uri)?.value?.contents ?? []);
  return item ? lintMimeType(resourceSubject(uri), item, "error") : [];
}

/** What MCP Apps itself demands of a server. A family's `judge` can start with this. */
export function judgeAsStandard(verdicts: Verdicts, hosts: readonly ProfileName[], survey: Survey): void {
  verdicts.record(
    serverRow,
    hosts,
    survey.violations.filter((violation) => !isCommon(violation)),
  );
  const apps = survey.tools.filter(declaresApp);
  for (const tool of apps) {
    const uri = uiUriOf(tool);
    const findings = uri
      ? [...unreadableApp(uri, survey), ...mimeTypeFindings(uri, survey), ...unusableCspEntries(uri, survey)]
      : unusableUri(tool);
    verdicts.record(appRow(tool.name), hosts, findings);
  }
  if (apps.length > 0) verdicts.record(appCallsRow, hosts, []);
}
