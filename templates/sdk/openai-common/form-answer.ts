import type { RuleName } from "../openai/rules.js";
import type {
  Form,
  FormField,
  FormOption,
  ListField,
  ResourceInput,
  StringConstraints,
  StringField,
} from "../openai/types/index.js";
import { type Issue, issueAt } from "../runtime/issue.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import {
  checkFields,
  choiceJudge,
  issuesOf,
  type Judge,
  type PatternOptions,
  scalarJudge,
} from "./field-values.js";
import type { Frozen } from "./frozen.js";

const optionJudge = (options: readonly FormOption[]): Judge =>
  choiceJudge(options.map((option) => option.const));

/** Whether a person may add files or folders of their own to a resource picker. */
export const allowsUploads = (input: ResourceInput): boolean =>
  input.userOptions !== undefined || input.selection === "implicit";

const resourceJudge = (input: ResourceInput): Judge =>
  allowsUploads(input)
    ? scalarJudge({ type: "string", format: "uri" }, {})
    : choiceJudge(input.options.map(({ uri }) => uri));

/** Judges the answer to a string field, or one item of the answer to a list. */
export function textJudge(field: StringField | ListField, options: PatternOptions): Judge {
  const text: Partial<StringConstraints> = field.type === "array" ? field.items : field;
  const choices = field.type === "array" ? field.items.anyOf : field.oneOf;
  const input = field["x-openai-input"];
  const choice = choices && optionJudge(choices);
  const resource = input && resourceJudge(input);
  const constraints = scalarJudge({ ...text, type: "string" }, options);
  return (value) => choice?.(value) ?? resource?.(value) ?? constraints(value);
}

function checkList(field: ListField, value: unknown, path: Issue["path"], options: PatternOptions): Issue[] {
  const { minItems = 0, maxItems = Infinity, uniqueItems } = field;
  if (!Array.isArray(value)) return [issueAt(path, "a list of strings")];
  if (value.length < minItems) return [issueAt(path, `a list of length ${minItems} or more`)];
  if (value.length > maxItems) return [issueAt(path, `a list of length ${maxItems} or less`)];
  if (uniqueItems && new Set(value).size < value.length) return [issueAt(path, "a list without repeats")];
  const judge = textJudge(field, options);
  return Array.from(value, (item, index) => issuesOf([...path, index], judge(item))).flat();
}

export function checkFieldAnswer(
  field: FormField,
  value: unknown,
  path: Issue["path"],
  options: PatternOptions,
): Issue[] {
  if (field.type === "array") return checkList(field, value, path, options);
  const judge = field.type === "string" ? textJudge(field, options) : scalarJudge(field, options);
  return issuesOf(path, judge(value));
}

/**
 * Lists what is wrong with the `content` of an accepted form. Nothing is coerced, no default is filled
 * in, and a key that the form doesn't have is left alone.
 */
export function checkFormAnswer(form: Frozen<Form>, content: unknown, options: PatternOptions = {}): Issue[] {
  if (!isRecord(content)) return [issueAt([], "an object of answers")];
  const { properties, required = [] } = form as Form;
  const requiredNames = new Set(required);
  return checkFields(
    properties,
    content,
    (name) => requiredNames.has(name),
    (field, value, name) => checkFieldAnswer(field, value, [name], options),
  );
}

/** The rule that an issue of `checkFormAnswer` falls under. A number and its digits don't stand in for each other. */
export function answerRule(form: Frozen<Form>, content: unknown, { path }: Issue): RuleName {
  const name = String(path[0]);
  const asked = valueAt(form.properties, [name, "type"]);
  const given = typeof valueAt(content, [name]);
  if (given === "string" && (asked === "number" || asked === "integer")) return "numeric-answers";
  return given === "number" && asked === "string" ? "string-answers-preserved" : "form-answer-valid";
}
