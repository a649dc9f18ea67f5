import { HostError, type Issue, isAbsolutePath, valueAt } from "@extgen/sdk/internal";
import { checkFormAnswer, type FormParams, type Form as FormSchema } from "@extgen/sdk/openai";
import { answerRule } from "@extgen/sdk/openai-internal";
import { matchPattern } from "@extgen/sdk/patterns";
import type { ReadResourceResult } from "@modelcontextprotocol/client";
import { Form, type FormContent } from "../../core/forms/form.js";
import type { OnForm } from "../../core/forms/form-queue.js";
import type { View } from "../../core/view.js";
import type { ChatGPTView } from "../chatgpt-view.js";
import type { Launcher } from "../launcher.js";
import { fieldsOf, numberChoiceIssues, type ShownField } from "./fields.js";
import { acceptedFiles, fileUriOf, isAccepted, uploadIssues } from "./uploads.js";

export type { FormAnswers } from "../../core/forms/form.js";

export type FormAnswerer = OnForm<PendingForm>;

export type Preview =
  | { readonly view: ChatGPTView; readonly contents?: never }
  | { readonly contents: ReadResourceResult["contents"]; readonly view?: never };

/** A form with the fields that OpenAI's spec adds. */
export class PendingForm extends Form<ShownField> {
  readonly schema: FormSchema;
  readonly #launcher: Launcher;

  constructor(launcher: Launcher, { message, requestedSchema }: FormParams, view: View | undefined) {
    super(launcher.session.core.nextId("form"), message, fieldsOf(requestedSchema), view);
    this.#launcher = launcher;
    this.schema = requestedSchema;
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
    const launcher = this.#launcher;
    const { core } = launcher.session;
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

  protected override issuesOf(content: FormContent): Issue[] {
    return [
      ...checkFormAnswer(this.schema, content, { matchPattern, unmatchable: "skip" }),
      ...this.fields.flatMap((field) => {
        const answer = valueAt(content, [field.name]);
        return [...uploadIssues(field, answer), ...numberChoiceIssues(field, answer)];
      }),
    ];
  }

  protected override ruleOf(content: FormContent, issue: Issue): string | undefined {
    return answerRule(this.schema, content, issue);
  }
}
