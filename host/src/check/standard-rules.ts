import type { Finding } from "@extgen/sdk/internal";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ProfileName } from "../core/registry.js";
import { appItemOf, uiUriOf } from "../core/ui-resource.js";
import { declaresApp, unreadableApp, unusableUri } from "./apps.js";
import { isCommon, resourceSubject } from "./findings.js";
import type { Survey } from "./survey.js";
import { appCallsRow, appRow, serverRow, type Verdicts } from "./verdicts.js";

function mimeTypeFindings(uri: string, { resources }: Survey): Finding[] {
  const item = appItemOf(uri, resources.get(uri)?.value?.contents ?? []);
  if (!item || item.mimeType?.toLowerCase() === RESOURCE_MIME_TYPE) return [];
  return [
    {
      rule: "resource-mime-type",
      severity: "error",
      subject: resourceSubject(uri),
      message: `mimeType is ${JSON.stringify(item.mimeType) ?? "missing"}, not "${RESOURCE_MIME_TYPE}".`,
      fix: `Set it to exactly ${RESOURCE_MIME_TYPE}.`,
    },
  ];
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
      ? [...unreadableApp(uri, survey), ...mimeTypeFindings(uri, survey)]
      : unusableUri(tool);
    verdicts.record(appRow(tool.name), hosts, findings);
  }
  if (apps.length > 0) verdicts.record(appCallsRow, hosts, []);
}
