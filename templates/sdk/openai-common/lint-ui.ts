import * as slots from "../openai/slots.js";
import type { DisplayModes } from "../openai/types/index.js";
import { isChatGPTUIDisplayMode } from "../openai/validators/index.js";
import type { Finding } from "../runtime/finding.js";
import { rawSlot, valueAt } from "../runtime/slot-access.js";
import { about, malformed, quoted } from "./finding.js";
import { rawField, rawList } from "./raw-fields.js";

/** What is wrong with the display modes of a UI resource, given an item of its `resources/read` result. */
export function lintUiContents(contents: unknown): Finding[] {
  const modes = rawSlot(slots.displayModes, contents);
  if (modes === undefined) return [];
  const subject = `resource ${quoted(valueAt(contents, ["uri"]))}`;
  const { warning } = about(subject);
  const available = rawList<DisplayModes>(modes, "availableDisplayModes");
  const preferred = rawField<DisplayModes>(modes, "preferredDisplayMode");
  const findings = slots.displayModes.check(modes).flatMap((issue) => {
    const [field, index] = issue.path;
    const mode = typeof index === "number" ? available[index] : field === "preferredDisplayMode" && preferred;
    if (typeof mode !== "string") return malformed(subject, slots.displayModes.path.join("."), [issue]);
    const message = `ChatGPT has no display mode ${quoted(mode)}, so it is skipped.`;
    return [warning("display-modes-known", message, `Use ${issue.expected}.`)];
  });
  if (isChatGPTUIDisplayMode(preferred) && available.length > 0 && !available.includes(preferred)) {
    const message = `It prefers ${quoted(preferred)}, which is not among its available display modes.`;
    findings.push(
      warning("display-modes-known", message, "List the preferred mode in availableDisplayModes."),
    );
  }
  return findings;
}
