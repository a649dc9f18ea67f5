import {
  describeIssues,
  existsIn,
  HostError,
  invalidParams,
  isRecord,
  keyOf,
  rawSlot,
  readParams,
  readSlot,
  valueAt,
} from "@extgen/sdk/internal";
import {
  checkForm,
  checkFormParams,
  type Finding,
  type Form,
  type FormParams,
  type FormRequest,
  lintForm,
  operations,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { matchPattern } from "@extgen/sdk/patterns";
import type { HandlerContext } from "../../core/profile.js";
import { RecordedError } from "../../core/recorder.js";
import { upgradeForm } from "../older-shapes.js";
import { hasGap, platformTitle } from "../platform.js";
import type { Session } from "../session.js";
import { rawField } from "../tool-results.js";
import { extendedKeywordIn, uploadOf } from "./fields.js";

export const coreFormMethod = "elicitation/create";
export const legacyFormMethod = operations.createElicitation.method;

const metaPlace = `_meta["${keyOf(slots.formRequest)}"].requestedSchema`;
const unsupportedForm = (why: string) => `Unsupported form: ${why}`;
const checkCapabilities = "Check the client's capabilities first, and ask in a way that it has.";
const refusal = (rule: RuleName, why: string, fix = checkCapabilities) =>
  invalidParams(unsupportedForm(why), { rule, fix });
const chooseByEra = `Choose by the protocol version: ${legacyFormMethod} before 2026-07-28, and input_required since.`;

const hasExtendedForms = ({ core }: Session): boolean =>
  readSlot(slots.elicitationCapability, core.clientCapabilities)?.form !== undefined;

export const wrongEraForLegacyForm = (): HostError =>
  new HostError("unsupported", `On this protocol version a form is a multi-round-trip ${coreFormMethod}.`, {
    rule: "form-protocol-modern" satisfies RuleName,
    fix: chooseByEra,
  });

export const isLegacyEra = ({ core }: Session): boolean =>
  existsIn(operations.createElicitation, core.server.protocolVersion);

function isEmptyForm(schema: unknown): boolean {
  const properties = valueAt(schema, ["properties"]);
  return isRecord(properties) && Object.keys(properties).length === 0;
}

const emptyFormWarning: Finding = {
  rule: "empty-form-consent" satisfies RuleName,
  severity: "warning",
  subject: coreFormMethod,
  message: "A form with no fields is a confirmation, which a client may accept without asking the user.",
  fix: `To get consent, add a required field. If an extended form was meant, put its schema in ${metaPlace}.`,
};

function extendedRequestSchema(session: Session, params: unknown): unknown {
  if (!isLegacyEra(session)) throw wrongEraForLegacyForm();
  if (hasExtendedForms(session)) return rawField<FormParams>(params, "requestedSchema");
  const message = `${legacyFormMethod} needs a capability that this host did not advertise.`;
  throw new HostError("unsupported", message, {
    rule: "form-capabilities" satisfies RuleName,
    fix: checkCapabilities,
  });
}

/** Core MCP's request holds a plain form, or an empty one with the real form in `_meta`. */
function coreRequestSchema(session: Session, params: unknown, { view }: HandlerContext): unknown {
  const plain = valueAt(params, ["requestedSchema"]);
  const request = rawSlot(slots.formRequest, params);
  const keyword = extendedKeywordIn(plain);
  const [legacy, extended] = [isLegacyEra(session), hasExtendedForms(session)];
  if (request === undefined && !keyword) {
    if (isEmptyForm(plain)) session.core.recorder.findings([emptyFormWarning], "server", view?.id);
    return plain;
  }
  if (!extended) throw refusal("form-capabilities", "this host did not advertise extended forms.");
  if (legacy)
    throw refusal("form-protocol-legacy", `on this protocol version, send ${legacyFormMethod}.`, chooseByEra);
  const schema = rawField<FormRequest>(request, "requestedSchema");
  if (schema === undefined) {
    const why = keyword ? `one that uses ${keyword} goes in ${metaPlace}.` : `${metaPlace} is missing.`;
    throw refusal("form-schema-in-meta", why, `Put the whole schema in ${metaPlace}.`);
  }
  if (!isEmptyForm(plain)) {
    session.core.recorder.violation({
      rule: "form-empty-core-schema" satisfies RuleName,
      severity: "error",
      party: "server",
      subject: coreFormMethod,
      message: "The core requestedSchema beside an extended form is not empty.",
      fix: 'Send { "type": "object", "properties": {} } there.',
      view: view?.id,
    });
  }
  return schema;
}

/** A malformed picture or preview on a resource is recorded and left out. Any other fault stays, to be named. */
function withoutBadSlots({ core }: Session, subject: string, schema: unknown): unknown {
  const rule = "valid-payload" satisfies RuleName;
  try {
    return readParams(checkForm, schema, subject, ({ message }) =>
      core.recorder.violation({ rule, severity: "warning", party: "server", subject, message }),
    );
  } catch {
    return schema;
  }
}

/** The fields that the platform can't show. */
function gapFindings({ platform }: Session, { properties }: Form, { view }: HandlerContext): Finding[] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const upload = uploadOf(field);
    const lacking =
      (upload?.kind === "directory" && hasGap(platform, "directorySelection") && "directory selection") ||
      (upload &&
        view &&
        hasGap(platform, "appFormUploads") &&
        "uploads or implicit selection in an App's form");
    if (!lacking) return [];
    return {
      rule: "form-supported",
      severity: "error",
      subject: `form field ${JSON.stringify(name)}`,
      message: `${platformTitle(platform)} has no ${lacking}.`,
      fix: "Offer only the server's own options there, with explicit selection.",
    } as const;
  });
}

/** The form that a server's request asks for. Throws when any part of it can't be shown. */
export function readFormRequest(
  session: Session,
  method: string,
  params: unknown,
  context: HandlerContext,
): FormParams {
  const { core, options } = session;
  if (options.registered && isLegacyEra(session)) {
    const message = "A registered server may ask for a form only by a multi-round-trip request.";
    throw new HostError("unsupported", message, { rule: "form-registered-server" satisfies RuleName });
  }
  if (!isRecord(params)) throw invalidParams(`Invalid params of ${method}: expected an object.`);
  if (params.mode === "url") throw refusal("capability-required", "this host has no URL mode.");
  const schemaIn = method === coreFormMethod ? coreRequestSchema : extendedRequestSchema;
  const upgraded = upgradeForm(schemaIn(session, params, context));
  core.recorder.findings(upgraded.findings, "server", context.view?.id);
  const requestedSchema = withoutBadSlots(session, method, upgraded.value);
  const isFault = ({ severity }: Finding) => severity === "error";
  const findings = lintForm(requestedSchema, { matchPattern });
  if (!findings.some(isFault)) findings.push(...gapFindings(session, requestedSchema as Form, context));
  core.recorder.findings(findings, "server", context.view?.id);
  const fault = findings.find(isFault);
  if (fault) {
    const message = unsupportedForm(`${fault.subject}: ${fault.message}`);
    throw new RecordedError("invalid-params", message, { rule: fault.rule });
  }
  const request = { ...params, ...({ requestedSchema } satisfies { [Key in keyof FormParams]?: unknown }) };
  const issues = checkFormParams(request);
  if (issues.length > 0) throw invalidParams(`Invalid params of ${method}: ${describeIssues(issues)}`);
  return request as FormParams;
}
