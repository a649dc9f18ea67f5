import type { SettingsReadResult } from "../openai/types/index.js";
import { type Issue, issueAt } from "../runtime/issue.js";
import { isRecord } from "../runtime/slot-access.js";
import { checkFields, issuesOf, type PatternOptions, scalarJudge } from "./field-values.js";

export interface SettingValueOptions extends PatternOptions {
  /** For the `set` of an update: a setting may be missing, and one that the schema lacks is an issue. */
  partial?: boolean;
}

/** Lists what is wrong with setting values. Every setting needs one, and nothing is coerced. */
export function checkSettingValues(
  { properties }: SettingsReadResult["schema"],
  values: unknown,
  options: SettingValueOptions = {},
): Issue[] {
  if (!isRecord(values)) return [issueAt([], "an object of setting values")];
  const strangers = options.partial
    ? Object.keys(values).filter((name) => !Object.hasOwn(properties, name))
    : [];
  return [
    ...checkFields(
      properties,
      values,
      () => !options.partial,
      (setting, value, name) => issuesOf([name], scalarJudge(setting, options)(value)),
    ),
    ...strangers.map((name) => issueAt([name], "the name of a setting")),
  ];
}
