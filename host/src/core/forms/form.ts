import { describeIssues, HostError, type Issue, issueAt } from "@extgen/sdk/internal";
import type { View } from "../view.js";
import type { Field, FormValue } from "./fields.js";

export type FormContent = Record<string, FormValue>;

/** What the user enters, by field. `undefined` empties a field that has an initial value. */
export type FormAnswers = Readonly<Record<string, FormValue | undefined>>;

export interface FormResult {
  action: "accept" | "decline" | "cancel";
  content?: FormContent | undefined;
}

/** A form on screen. The server's call waits until it is answered. */
export abstract class Form<FormField extends Field = Field> {
  readonly id: string;
  readonly message: string;
  readonly fields: readonly FormField[];
  /** The view whose tool call led to it. Undefined for the model's or the user's call. */
  readonly view: View | undefined;
  /** Resolves to the answer that the server gets, which is `cancel` for a form that was withdrawn. */
  readonly result: Promise<FormResult>;
  readonly #byName: ReadonlyMap<string, FormField>;
  #resolve: ((result: FormResult) => void) | undefined;

  constructor(id: string, message: string, fields: readonly FormField[], view: View | undefined) {
    this.id = id;
    this.message = message;
    this.fields = fields;
    this.#byName = new Map(this.fields.map((field) => [field.name, field]));
    this.view = view;
    this.result = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  get isOpen(): boolean {
    return this.#resolve !== undefined;
  }

  field(name: string): FormField {
    const field = this.#byName.get(name);
    if (!field) throw new HostError("not-found", `The form has no field ${JSON.stringify(name)}.`);
    return field;
  }

  /** What would keep these answers from being submitted. Each issue's path starts with its field. */
  check(answers: FormAnswers = {}): Issue[] {
    const unknownNames = Object.keys(answers).filter((name) => !this.#byName.has(name));
    return [
      ...this.issuesOf(this.#contentOf(answers)),
      ...unknownNames.map((name) => issueAt([name], "the name of a field")),
    ];
  }

  /** Submits the answers as they are, over the initial values. On invalid ones it throws, and stays open. */
  submit(answers: FormAnswers = {}): void {
    const issues = this.check(answers);
    const content = this.#contentOf(answers);
    if (!issues[0]) return this.reply({ action: "accept", content });
    const rule = this.ruleOf?.(content, issues[0]);
    throw new HostError("invalid-answer", `Invalid answer: ${describeIssues(issues)}`, { issues, rule });
  }

  decline(): void {
    this.reply({ action: "decline" });
  }

  cancel(): void {
    this.reply({ action: "cancel" });
  }

  /** Sends any result unchecked, to see how the server copes with a faulty host. */
  reply(result: FormResult): void {
    if (!this.#resolve) throw new HostError("closed", `${this.id} has been answered or withdrawn.`);
    this.#resolve(result);
    this.#resolve = undefined;
  }

  protected abstract issuesOf(content: FormContent): Issue[];

  /** The rule that an answer with this issue would break. */
  protected ruleOf?(content: FormContent, issue: Issue): string | undefined;

  #contentOf(answers: FormAnswers): FormContent {
    const entries = this.fields.flatMap(({ name, initial }) => {
      const value = Object.hasOwn(answers, name) ? answers[name] : initial;
      return value === undefined ? [] : [[name, Array.isArray(value) ? [...value] : value] as const];
    });
    return Object.fromEntries(entries);
  }
}
