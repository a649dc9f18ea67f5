import { invalidParams, type Issue, issueAt, valueAt } from "@extgen/sdk/internal";
import { type ElicitRequestFormParams, fromJsonSchema, specTypeSchemas } from "@modelcontextprotocol/client";
import { firstIssue } from "../core/core-params.js";
import { type Field, fieldOf } from "../core/forms/fields.js";
import { Form, type FormContent } from "../core/forms/form.js";
import type { View } from "../core/view.js";

/** Keywords that core MCP lacks are stripped, so a form is shown and checked without them. */
function readRequest(params: unknown): ElicitRequestFormParams {
  if (valueAt(params, ["mode"]) === "url") {
    throw invalidParams("Unsupported form: this host has no URL mode.", { rule: "capability-required" });
  }
  const schema = specTypeSchemas.ElicitRequestFormParams;
  const outcome = schema["~standard"].validate(params);
  if (!outcome.issues) return outcome.value;
  throw invalidParams(`Unsupported form: ${firstIssue(schema, params)}`, {
    fix: "Use only the fields of core MCP: strings, numbers, booleans and choices.",
  });
}

function fieldIssues({ name, required, schema }: Field, content: FormContent): Issue[] {
  if (!Object.hasOwn(content, name)) return required ? [issueAt([name], "an answer")] : [];
  const problem = firstIssue(fromJsonSchema(schema), content[name]);
  return problem ? [issueAt([name], `a valid answer (${problem.replace(/^data /, "it ")})`)] : [];
}

/** A form of core MCP. */
export class PlainForm extends Form {
  readonly schema: ElicitRequestFormParams["requestedSchema"];

  constructor(id: string, params: unknown, view: View | undefined) {
    const { message, requestedSchema } = readRequest(params);
    const required = new Set(requestedSchema.required);
    const fields = Object.entries(requestedSchema.properties).map(([name, field]) =>
      fieldOf(name, field, required.has(name)),
    );
    super(id, message, fields, view);
    this.schema = requestedSchema;
  }

  protected override issuesOf(content: FormContent): Issue[] {
    return this.fields.flatMap((field) => fieldIssues(field, content));
  }
}
