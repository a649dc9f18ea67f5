import * as slots from "../openai/slots.js";
import type { SettingsReadResult, SettingsUpdateArguments } from "../openai/types/index.js";
import type { Finding } from "../runtime/finding.js";
import { rawSlot, readSlot, valueAt } from "../runtime/slot-access.js";
import { argumentRefusal } from "../runtime/tool-input.js";
import { about, malformed, quoted, toolSubject } from "./finding.js";
import { isReadOnly, toolsByName } from "./tool-facts.js";

const resultKeys: (keyof SettingsReadResult)[] = ["schema", "values"];
const updateKeys: (keyof SettingsUpdateArguments)[] = ["set"];

function lintReadTool(tool: unknown): Finding[] {
  const { error, warning } = about(toolSubject(tool));
  const findings: Finding[] = [];
  const refusal = argumentRefusal(tool, []);
  if (refusal) {
    const message = `Settings are read with the arguments {}, but ${refusal}.`;
    findings.push(error("settings-read-tool", message, "Make every argument optional."));
  }
  if (!isReadOnly(tool)) {
    const fix = "Keep it free of side effects, and set annotations.readOnlyHint to true.";
    findings.push(warning("settings-read-tool", "It reads settings but isn't marked read-only.", fix));
  }
  const output = valueAt(tool, ["outputSchema"]);
  const properties = valueAt(output, ["properties"]);
  const fix = `Declare an outputSchema with the properties ${resultKeys.join(" and ")}.`;
  if (output === undefined) {
    findings.push(error("settings-output-schema", "It reads settings but declares no outputSchema.", fix));
  } else if (properties && resultKeys.some((key) => valueAt(properties, [key]) === undefined)) {
    findings.push(error("settings-output-schema", "Its outputSchema doesn't describe settings.", fix));
  }
  return findings;
}

function lintUpdateTool(tool: unknown): Finding[] {
  const refusal = argumentRefusal(tool, updateKeys);
  if (!refusal) return [];
  const message = `Settings are updated with the arguments {set}, but ${refusal}.`;
  return [
    about(toolSubject(tool)).error("settings-update-tool", message, "Let inputSchema accept { set } alone."),
  ];
}

/** What is wrong with a server's settings capability and the two tools that it names. */
export function lintSettingsTools(capabilities: unknown, tools: readonly unknown[]): Finding[] {
  const subject = "settings capability";
  const capability = readSlot(slots.settingsCapability, capabilities);
  if (!capability) {
    const raw = rawSlot(slots.settingsCapability, capabilities);
    return raw === undefined ? [] : malformed(subject, "capability", slots.settingsCapability.check(raw));
  }
  const listed = toolsByName(tools);
  const lint = (name: string, lintListed: (tool: unknown) => Finding[]): Finding[] => {
    if (listed.has(name)) return lintListed(listed.get(name));
    const message = `It names the tool ${quoted(name)}, which isn't listed.`;
    return [
      about(subject).error("settings-tools-exist", message, "Register that tool, or correct the name."),
    ];
  };
  return [...lint(capability.readTool, lintReadTool), ...lint(capability.updateTool, lintUpdateTool)];
}
