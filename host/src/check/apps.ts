import { type Finding, messageOf, valueAt } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { lintCspEntries } from "../core/csp.js";
import { appItemOf, appUriIn, uiResourceOf } from "../core/ui-resource.js";
import { invalidPayload, resourceSubject, toolSubject } from "./findings.js";
import type { Survey } from "./survey.js";

/** The host's own reason for not showing an App, as a finding. */
function refusalBy(open: () => unknown, subject: string, fix: string): Finding[] {
  try {
    open();
    return [];
  } catch (error) {
    return [invalidPayload("error", subject, messageOf(error), fix)];
  }
}

export const unusableUri = (tool: Tool): Finding[] =>
  refusalBy(() => appUriIn(tool), toolSubject(tool.name), "Set it to the ui:// URI of the App's resource.");

export function unusableCspEntries(uri: string, { resources }: Survey): Finding[] {
  const item = appItemOf(uri, resources.get(uri)?.value?.contents ?? []);
  return lintCspEntries(resourceSubject(uri), valueAt(item, ["_meta", "ui"]));
}

export function unreadableApp(uri: string, { resources }: Survey): Finding[] {
  const { value, failure } = resources.get(uri) ?? {};
  const open = () => {
    if (failure) throw failure;
    uiResourceOf(uri, value && appItemOf(uri, value.contents));
  };
  return refusalBy(open, resourceSubject(uri), "Serve the App's HTML at that URI.");
}
