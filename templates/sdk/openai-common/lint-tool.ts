import * as slots from "../openai/slots.js";
import type { ExtensionName } from "../openai/support.js";
import type { Entrypoint, FileInput, ToolUi } from "../openai/types/index.js";
import { checkEntrypoint, isEntrypoint } from "../openai/validators/index.js";
import type { Finding } from "../runtime/finding.js";
import { isRecord, listAt, rawSlot, valueAt } from "../runtime/slot-access.js";
import { argumentRefusal } from "../runtime/tool-input.js";
import { about, malformed, quoted, toolSubject } from "./finding.js";
import { rawField, rawList } from "./raw-fields.js";

interface EntrypointKind {
  extension: ExtensionName;
  argumentKeys: (keyof FileInput)[];
}

export type OpenableEntrypoint = Entrypoint;

/** For each kind, its row of the support table and the arguments that it opens with. A new kind fails the build here. */
export const entrypointKinds: Record<OpenableEntrypoint["type"], EntrypointKind> = {
  global: { extension: "globalEntrypoint", argumentKeys: [] },
  thread: { extension: "threadEntrypoint", argumentKeys: [] },
  file: { extension: "fileEntrypoint", argumentKeys: ["file"] },
};

const isOpenable = (entry: unknown): entry is OpenableEntrypoint =>
  isEntrypoint(entry) && Object.hasOwn(entrypointKinds, entry.type);

/** The entrypoints of a listed tool as they stand, valid or not. */
export const declaredEntrypoints = (tool: unknown): readonly unknown[] =>
  rawList<ToolUi>(rawSlot(slots.toolUi, tool), "entrypoints");

/** The entrypoints of a listed tool that can be opened. A malformed or unknown one doesn't hide the others. */
export const entrypointsOf = (tool: unknown): OpenableEntrypoint[] =>
  declaredEntrypoints(tool).filter(isOpenable);

/** What is wrong with one of a tool's entrypoints. */
export function lintEntrypoint(entry: unknown, tool: unknown): Finding[] {
  const subject = toolSubject(tool);
  const { error, warning } = about(subject);
  if (isOpenable(entry)) {
    if (entry.type === "file" && entry.extensions.length === 0) {
      const message = "A file entrypoint with no extensions opens no file.";
      return [warning("file-extension-form", message, 'List at least one, as in ".csv".')];
    }
    const { argumentKeys } = entrypointKinds[entry.type];
    const refusal = argumentRefusal(tool, argumentKeys);
    if (!refusal) return [];
    const message = `A ${entry.type} entrypoint opens with the arguments {${argumentKeys.join(", ")}}, but ${refusal}.`;
    return [error("entrypoint-arguments", message, "Let inputSchema accept exactly those arguments.")];
  }
  if (isEntrypoint(entry)) return [];
  const type = rawField<Entrypoint>(entry, "type");
  if (typeof type === "string" && !Object.hasOwn(entrypointKinds, type)) {
    const message = `The spec has no entrypoint of type ${quoted(type)}, so it is skipped.`;
    return [warning("unknown-variant", message, `Use one of: ${Object.keys(entrypointKinds).join(", ")}.`)];
  }
  return checkEntrypoint(entry).flatMap((issue) => {
    const [field, index] = issue.path;
    if (field !== "extensions" || typeof index !== "number") return malformed(subject, "entrypoint", [issue]);
    const message = `${quoted(listAt(entry, [field])[index])} is no file extension.`;
    return [error("file-extension-form", message, 'Write it with its leading dot, as in ".csv".')];
  });
}

/** What is wrong around a tool's entrypoints, whatever each of them is. */
export function lintToolUi(tool: unknown): Finding[] {
  const subject = toolSubject(tool);
  const { error, warning, note } = about(subject);
  const ui = rawSlot(slots.toolUi, tool);
  const where = slots.toolUi.path.join(".");
  const entries = declaredEntrypoints(tool);
  const findings: Finding[] = [];
  if (ui !== undefined) {
    const rest =
      isRecord(ui) && entries.length > 0 ? { ...ui, ...({ entrypoints: [] } satisfies ToolUi) } : ui;
    findings.push(...malformed(subject, where, slots.toolUi.check(rest)));
  }
  const resourceUri = valueAt(tool, ["_meta", "ui", "resourceUri"]);
  if (entries.length > 0 && !(typeof resourceUri === "string" && resourceUri.startsWith("ui://"))) {
    const fix = "Set _meta.ui.resourceUri to the ui:// URI of its app.";
    findings.push(error("entrypoint-needs-app", "It has an entrypoint but no app to open.", fix));
  }
  for (const type of Object.keys(entrypointKinds)) {
    const count = entries.filter((entry) => rawField<Entrypoint>(entry, "type") === type).length;
    if (count < 2) continue;
    const message = `It has ${count} ${type} entrypoints, where the spec describes one of each type.`;
    findings.push(warning("valid-payload", message, "Merge them, or give each a tool of its own."));
  }
  if (entries.length === 0 && listAt(tool, ["_meta", "ui", "entrypoints"]).length > 0) {
    const message = "Its entrypoints are only under _meta.ui, where this spec doesn't look.";
    findings.push(note("unknown-variant", message, `Declare them under ${where} too.`));
  }
  return findings;
}

/** What is wrong with the entrypoints of an item of `tools/list`. */
export const lintTool = (tool: unknown): Finding[] => [
  ...declaredEntrypoints(tool).flatMap((entry) => lintEntrypoint(entry, tool)),
  ...lintToolUi(tool),
];
