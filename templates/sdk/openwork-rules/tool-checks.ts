import * as constants from "../openwork/constants.js";
import { declaresApp, runsAutomatically } from "../runtime/listed-tools.js";
import { valueAt } from "../runtime/slot-access.js";
import { type OpenWorkFinding, shown } from "./finding.js";

/** An entry of `tools/list`, or a tool's configuration with its name. */
export interface ToolLike {
  readonly name: string;
  readonly title?: string | undefined;
  readonly annotations?: { title?: string; readOnlyHint?: boolean; destructiveHint?: boolean } | undefined;
  readonly _meta?: object | undefined;
}

export { declaresApp, runsAutomatically };

const uiOf = (tool: ToolLike, key: string): unknown => valueAt(tool._meta, ["ui", key]);
const flatUriOf = (tool: ToolLike): unknown => valueAt(tool._meta, ["ui/resourceUri"]);

/** The URI of the tool's App, when it has a usable one. */
export function appUriOf(tool: ToolLike): string | undefined {
  const uri = uiOf(tool, "resourceUri") ?? flatUriOf(tool);
  return typeof uri === "string" && uri.startsWith(constants.resourceUriPrefix) ? uri : undefined;
}

function lintVisibility(tool: ToolLike): OpenWorkFinding[] {
  const visibility = uiOf(tool, "visibility");
  if (visibility === undefined) return [];
  const hasApp = Array.isArray(visibility) && visibility.includes("app");
  if (hasApp && visibility.every((entry) => entry === "app" || entry === "model")) return [];
  return [
    {
      rule: "tool-visible-to-app",
      severity: hasApp ? "warning" : "error",
      subject: tool.name,
      message: `_meta.ui.visibility is ${shown(visibility)}, ${hasApp ? "whose unknown entry hides the tool" : 'which lacks "app"'}.`,
      fix: hasApp ? 'List only "model" and "app".' : 'Add "app" to the list, or leave visibility out.',
      refusal: "tool_not_visible",
    },
  ];
}

/** Says when a tool won't run by itself. It applies to every tool that an App can call. */
export function lintAnnotations(tool: ToolLike): OpenWorkFinding[] {
  if (runsAutomatically(tool)) return [];
  const { readOnlyHint, destructiveHint } = tool.annotations ?? {};
  const reason = readOnlyHint
    ? `destructiveHint is ${destructiveHint}`
    : `readOnlyHint is ${shown(readOnlyHint)}`;
  const launch = declaresApp(tool) ? ", and a dashboard runs it only on request" : "";
  return [
    {
      rule: "read-only-annotation",
      severity: readOnlyHint ? "warning" : "note",
      subject: tool.name,
      message: `${reason}, so each call from an App needs a click${launch}.`,
      fix: "If the tool changes nothing, set annotations.readOnlyHint to true and destructiveHint to false.",
    },
  ];
}

function lintUri(tool: ToolLike): OpenWorkFinding[] {
  const { resourceUriPrefix } = constants;
  const flatOnly = uiOf(tool, "resourceUri") === undefined && flatUriOf(tool) !== undefined;
  const isUsable = appUriOf(tool) !== undefined;
  if (isUsable && !flatOnly) return [];
  return [
    {
      rule: "ui-resource-uri",
      severity: isUsable ? "warning" : "error",
      subject: tool.name,
      message: `_meta.ui.resourceUri is ${shown(uiOf(tool, "resourceUri"))}, not a string that starts with ${resourceUriPrefix}.`,
      fix: flatOnly
        ? 'Move the URI from the old key _meta["ui/resourceUri"] to _meta.ui.resourceUri.'
        : `Set it to the ${resourceUriPrefix} URI of the App's resource.`,
      ...(!isUsable && { refusal: "invalid_resource_uri" }),
    },
  ];
}

function lintTitle(tool: ToolLike): OpenWorkFinding[] {
  if ((tool.title ?? tool.annotations?.title) !== undefined) return [];
  const message = `The tool has no title, so its App is called ${shown(tool.name)}.`;
  return [
    { rule: "app-title", severity: "note", subject: tool.name, message, fix: "Give the tool a title." },
  ];
}

/** Every check of a tool that opens an App. */
export const lintLaunchTool = (tool: ToolLike): OpenWorkFinding[] => [
  ...lintUri(tool),
  ...lintVisibility(tool),
  ...lintAnnotations(tool),
  ...lintTitle(tool),
];

/** Whether the App at `appUri` may call `tool` at all. The click is another matter. */
export function lintAppCall(tool: ToolLike, appUri: string): OpenWorkFinding[] {
  const findings = lintVisibility(tool);
  const bound = appUriOf(tool);
  if (bound === undefined || bound === appUri) return findings;
  return findings.concat({
    rule: "same-resource-calls",
    severity: "warning",
    subject: tool.name,
    message: `The tool belongs to ${shown(bound)}, so the App at ${shown(appUri)} can't call it.`,
    fix: "Give the App a tool of its own, or one with no resourceUri.",
    refusal: "tool_resource_mismatch",
  });
}
