import type { RuleName } from "../openai/rules.js";
import * as slots from "../openai/slots.js";
import type { Form, FormField, ResourceInput, StringConstraints } from "../openai/types/index.js";
import { checkForm } from "../openai/validators/index.js";
import type { Finding } from "../runtime/finding.js";
import type { Issue } from "../runtime/issue.js";
import { keyOf, rawSlot, valueAt } from "../runtime/slot-access.js";
import { issuesOf, lintPattern, type PatternOptions } from "./field-values.js";
import { about, quoted } from "./finding.js";
import { rawField } from "./raw-fields.js";
import { checkFieldAnswer, textJudge } from "./form-answer.js";

const fieldSubject = (name: unknown) => `form field ${quoted(name)}`;

/** The rule behind an issue that the validator found in a field, and how to keep it. */
function brokenRule(field: unknown, path: Issue["path"]): [RuleName, string] {
  const selection = rawField<ResourceInput>(rawSlot(slots.fieldInput, field), "selection");
  if (path.at(-1) === "src" && path.at(-2) === keyOf(slots.choiceThumbnail)) {
    return ["thumbnail-source", "Use an https: URL or a base64 data:image URI."];
  }
  if (selection !== undefined && rawField<FormField>(field, "type") !== "array") {
    return ["selection-multi-only", "Drop selection, or make the field an array."];
  }
  if (selection === "implicit" && rawField<FormField>(field, "default") !== undefined) {
    return ["implicit-no-default", "Drop default: every option starts chosen."];
  }
  if (path[0] === "default" && rawSlot(slots.fieldInput, field) !== undefined) {
    return ["default-among-options", "Use only URIs from options as the default."];
  }
  return ["form-supported", "Use only the kinds of field that a form can show."];
}

function findingOf(form: unknown, issue: Issue): Finding {
  const [top, name, ...rest] = issue.path;
  const inField = top === "properties" && typeof name === "string";
  const [rule, fix] = brokenRule(inField && valueAt(form, [top, name]), rest);
  return about(inField ? fieldSubject(name) : "form").error(rule, issue.message, fix);
}

/** The issues of what a field itself offers as an answer. */
function offeredIssues(field: FormField, options: PatternOptions): Issue[] {
  // An unfinished default, such as "" where text is required, is a fair place to start from.
  const unfinished = field.default === "" || (Array.isArray(field.default) && field.default.length === 0);
  const prefilled =
    field.default === undefined || unfinished
      ? []
      : checkFieldAnswer(field, field.default, ["default"], options);
  if (field.type !== "string" && field.type !== "array") return prefilled;
  const text = field.type === "array" ? field.items : field;
  const suggestions = "x-openai-suggestions" in text ? (text["x-openai-suggestions"] ?? []) : [];
  const judge = textJudge(field, options);
  return [
    ...prefilled,
    ...suggestions.flatMap((option, index) => issuesOf(["suggestions", index], judge(option.const))),
  ];
}

function lintField(name: string, field: FormField, options: PatternOptions): Finding[] {
  const { warning } = about(fieldSubject(name));
  const pattern = rawField<StringConstraints>(field.type === "array" ? field.items : field, "pattern");
  const unmatchable = lintPattern(fieldSubject(name), "form-supported", pattern, options);
  if (unmatchable.length > 0) return unmatchable;
  return offeredIssues(field, options).map((issue) =>
    warning(
      "form-answer-valid",
      `It offers an answer that it would refuse: ${issue.message}`,
      "Correct or drop that value.",
    ),
  );
}

/** What is wrong with an extended `requestedSchema`. With no error among the findings, it is a `Form`. */
export function lintForm(form: unknown, options: PatternOptions = {}): Finding[] {
  const issues = checkForm(form);
  if (issues.length > 0) return issues.map((issue) => findingOf(form, issue));
  const { properties, required = [] } = form as Form;
  const unasked = required
    .filter((name) => !Object.hasOwn(properties, name))
    .map((name) =>
      about(fieldSubject(name)).error(
        "form-supported",
        "It is required but is no field.",
        "Add the field, or drop it from required.",
      ),
    );
  return [
    ...unasked,
    ...Object.entries(properties).flatMap(([name, field]) => lintField(name, field, options)),
  ];
}
