import {
  describeIssues,
  type Finding,
  type HostSpec,
  listAt,
  pathText,
  rawSlot,
  valueAt,
} from "@extgen/sdk/internal";
import type { LogEntry } from "./message-log.js";

/** What is wrong with the specs' slots on one value, such as a tool. `carriers` are the kinds of thing that it is. */
export function lintSlots(
  specs: readonly HostSpec[],
  carriers: readonly string[],
  holder: unknown,
  subject: string,
): Finding[] {
  return specs.flatMap(({ name, slots }) =>
    Object.values(slots).flatMap((slot): Finding[] => {
      const value = carriers.includes(slot.carrier) ? rawSlot(slot, holder) : undefined;
      const issues = value === undefined ? [] : slot.check(value);
      if (issues.length === 0) return [];
      const message = `${pathText(slot.path)} is not valid: ${describeIssues(issues)}`;
      const fix = `Give it the shape that the ${name} spec declares, or leave it out.`;
      return [{ rule: "valid-payload", severity: "error", subject, message, fix }];
    }),
  );
}

/** The lists in a message whose items carry slots. */
const listCarriers = {
  tools: "tool",
  resources: "resource",
  contents: "resource-contents",
  content: "content-block",
  prompts: "type:Prompt",
  resourceTemplates: "type:ResourceTemplate",
};

/** What is wrong with the specs' slots anywhere in a message from an App or a server. */
export function lintMessage(specs: readonly HostSpec[], entry: LogEntry): Finding[] {
  if (entry.kind === "error" || entry.kind === "malformed") return [];
  const { kind, method, from } = entry;
  const [body, place] = kind === "result" ? [entry.result, "result"] : [entry.params, "params"];
  const capabilities = valueAt(body, [from === "app" ? "appCapabilities" : "capabilities"]);
  return [
    ...lintSlots(specs, ["any-message", `any-${kind}`, `${place}:${method}`], body, method),
    ...lintSlots(specs, [`${from}-capabilities`], capabilities, method),
    ...Object.entries(listCarriers).flatMap(([list, carrier]) =>
      listAt(body, [list]).flatMap((item) => {
        const name = valueAt(item, ["uri"]) ?? valueAt(item, ["name"]);
        return lintSlots(specs, [carrier], item, typeof name === "string" ? name : method);
      }),
    ),
  ];
}
