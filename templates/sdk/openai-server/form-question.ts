import type { RuleName } from "../openai/rules.js";
import type { Form, FormContent, FormField, FormResult } from "../openai/types/index.js";
import { checkFormResult } from "../openai/validators/index.js";
import { answerRule, checkFormAnswer } from "../openai-common/form-answer.js";
import type { Frozen } from "../openai-common/frozen.js";
import { rawField } from "../openai-common/raw-fields.js";
import { matchPattern } from "../patterns/index.js";
import { describeIssues } from "../runtime/errors.js";
import type { Issue } from "../runtime/issue.js";
import { ServerError } from "./errors.js";
import type { NoStrayKeys, ValueOf } from "./inference.js";

export type FormFields = Readonly<Record<string, Frozen<FormField>>>;

export interface Question<
  Fields extends FormFields = FormFields,
  Required extends keyof Fields = keyof Fields,
> {
  message: string;
  fields: Fields & NoInfer<{ [Name in keyof Fields]: NoStrayKeys<Fields[Name], FormField> }>;
  required?: readonly (Required & string)[];
  /** Tells the forms of one call apart. The default counts them in the order they are asked. */
  key?: string;
  /**
   * When a handler is replayed, what must be the same for an answer to count. The default is the whole form, so
   * that nobody confirms something they weren't shown.
   */
  identity?: string;
}

type Flat<T> = { [Key in keyof T]: T[Key] } & {};

/** The answers to a form. Only those that it requires are sure to be there. */
export type Answers<Fields, Required extends keyof Fields> = Flat<
  { -readonly [Name in Required]: ValueOf<Fields[Name]> } & {
    -readonly [Name in Exclude<keyof Fields, Required>]?: ValueOf<Fields[Name]>;
  }
>;

export type FormOutcome<Content = FormContent> =
  { action: "accept"; content: Content } | { action: "decline" | "cancel"; content?: undefined };

export type Rejection = { outcome?: undefined; issues: readonly Issue[]; rule: RuleName };
export type Verdict = { outcome: FormOutcome; issues?: undefined } | Rejection;

/** Judges a client's reply. An outcome has the answers that the form asked for and no others. */
export function judgeReply(form: Form, reply: unknown): Verdict {
  const malformed = checkFormResult({ action: rawField<FormResult>(reply, "action") });
  if (malformed.length > 0) return { issues: malformed, rule: "valid-payload" };
  const { action, content } = reply as FormResult;
  if (action !== "accept") return { outcome: { action } };
  const given = content ?? {};
  const issues = checkFormAnswer(form, given, { matchPattern });
  if (issues[0]) return { issues, rule: answerRule(form, given, issues[0]) };
  const asked = Object.entries(given).filter(([name]) => Object.hasOwn(form.properties, name));
  return { outcome: { action, content: Object.fromEntries(asked) } };
}

export const messageAfter = (message: string, issues: readonly Issue[]): string =>
  issues.length === 0 ? message : `${message}\n\nThe last answer was not valid: ${describeIssues(issues)}`;

export const formTimeout = (timeoutMs: number, cause?: unknown) =>
  new ServerError("form-timeout", `The form had no answer within ${timeoutMs} ms.`, { cause });

export const invalidAnswer = (attempts: number, { issues, rule }: Rejection) =>
  new ServerError(
    "invalid-answer",
    `No valid answer to the form after ${attempts} tries: ${describeIssues(issues)}`,
    { issues, rule },
  );
