import {
  describeIssues,
  HostError,
  isAbsolutePath,
  type Issue,
  issueAt,
  valueAt,
} from "@extgen/sdk/internal";
import {
  checkFormAnswer,
  type Form,
  type FormContent,
  type FormParams,
  type FormResult,
} from "@extgen/sdk/openai";
import { answerRule } from "@extgen/sdk/openai-internal";
import { matchPattern } from "@extgen/sdk/patterns";
import type { ReadResourceResult } from "@modelcontextprotocol/client";
import type { View } from "../../core/view.js";
import type { ChatGPTView } from "../chatgpt-view.js";
import type { Session } from "../session.js";
import { fieldsOf, type ShownField } from "./fields.js";
import { acceptedFiles, fileUriOf, isAccepted, uploadIssues } from "./uploads.js";

/** What the user enters, by field. `undefined` empties a field that has an initial value. */
export type FormAnswers = Readonly<Record<string, FormContent[string] | undefined>>;

export type Preview =
  | { readonly view: ChatGPTView; readonly contents?: never }
  | { readonly contents: ReadResourceResult["contents"]; readonly view?: never };

/** A form on screen. The server's call waits until it is answered. */
export class PendingForm {
  readonly id: string;
  readonly message: string;
  readonly schema: Form;
  readonly fields: readonly ShownField[];
  /** The view whose tool call led to it. Undefined for the model's or the user's call. */
  readonly view: View | undefined;
  /** Resolves to the answer that the server gets, which is `cancel` for a form that was withdrawn. */
  readonly result: Promise<FormResult>;
  readonly #session: Session;
  readonly #byName: ReadonlyMap<string, ShownField>;
  #resolve: ((result: FormResult) => void) | undefined;

  constructor(session: Session, { message, requestedSchema }: FormParams, view: View | undefined) {
    this.#session = session;
    this.id = session.core.nextId("form");
    this.message = message;
    this.schema = requestedSchema;
    this.fields = fieldsOf(requestedSchema);
    this.#byName = new Map(this.fields.map((field) => [field.name, field]));
    this.view = view;
    this.result = new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  get isOpen(): boolean {
    return this.#resolve !== undefined;
  }

  field(name: string): ShownField {
    const field = this.#byName.get(name);
    if (!field) throw new HostError("not-found", `The form has no field ${JSON.stringify(name)}.`);
    return field;
  }

  /** What would keep these answers from being submitted. Each issue's path starts with its field. */
  check(answers: FormAnswers = {}): Issue[] {
    const content = this.#contentOf(answers);
    const strangers = Object.keys(answers).filter((name) => !this.#byName.has(name));
    return [
      ...checkFormAnswer(this.schema, content, { matchPattern }),
      ...this.fields.flatMap((field) => uploadIssues(field, valueAt(content, [field.name]))),
      ...strangers.map((name) => issueAt([name], "the name of a field")),
    ];
  }

  /** Submits the answers as they are, over the initial values. On invalid ones it throws, and stays open. */
  submit(answers: FormAnswers = {}): void {
    const issues = this.check(answers);
    const content = this.#contentOf(answers);
    if (!issues[0]) return this.reply({ action: "accept", content });
    const rule = answerRule(this.schema, content, issues[0]);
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

  /** The user adds a file or a folder to a picker. Returns the URI to put in the answer. */
  upload(name: string, absolutePath: string): string {
    const { upload } = this.field(name);
    const refusal = (why: string) => new HostError("upload-refused", `${JSON.stringify(name)} ${why}.`);
    if (!upload) throw refusal("has no upload input");
    if (!isAbsolutePath(absolutePath)) throw refusal("takes an absolute path");
    if (!isAccepted(upload, absolutePath)) throw refusal(`takes only ${acceptedFiles(upload)}`);
    return fileUriOf(absolutePath);
  }

  /** The user looks closer at one of a picker's options. An App that this opens closes with the form. */
  preview(name: string, uri: string): Promise<Preview> {
    const { core, launcher } = this.#session;
    return core.recorded("preview", async () => {
      const target = this.field(name).choices.find(({ value }) => value === uri)?.preview;
      if (!target) throw new HostError("not-found", `${JSON.stringify(uri)} has no preview.`);
      switch (target.type) {
        case "resource_link":
          return { contents: (await core.server.readResource({ uri: target.uri })).contents };
        case "mcp_app_tool": {
          const view = await launcher.launch("preview", target.name, target.arguments ?? {});
          void this.result.then(() => view.close());
          return { view };
        }
      }
    });
  }

  #contentOf(answers: FormAnswers): FormContent {
    const entries = this.fields.flatMap(({ name, initial }) => {
      const value = Object.hasOwn(answers, name) ? answers[name] : initial;
      return value === undefined ? [] : [[name, Array.isArray(value) ? [...value] : value] as const];
    });
    return Object.fromEntries(entries);
  }
}
