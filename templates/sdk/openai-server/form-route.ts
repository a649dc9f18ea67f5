import { isDeepStrictEqual } from "node:util";
import { MissingRequiredClientCapabilityError, specTypeSchemas } from "@modelcontextprotocol/server";
import * as slots from "../openai/slots.js";
import type { Form } from "../openai/types/index.js";
import { assertRemembered, type ClientView } from "../runtime/server-client.js";
import { isRecord, readSlot, valueAt, withSlot } from "../runtime/slot-access.js";
import { ServerError } from "./errors.js";

export type Dialect = "extended" | "core";

/** The fields that core MCP would refuse or strip something from. */
function extendedFields({ properties }: Form): string[] {
  const { validate } = specTypeSchemas.PrimitiveSchemaDefinition["~standard"];
  return Object.entries(properties).flatMap(([name, field]) => {
    const sent: unknown = JSON.parse(JSON.stringify(field));
    return isDeepStrictEqual(valueAt(validate(sent), ["value"]), sent) ? [] : [name];
  });
}

/** Whether the form goes to this client as an extended or a core form. Throws when it can't go at all. */
export function dialectFor(client: ClientView, form: Form): Dialect {
  assertRemembered(client, "A form", "form-protocol-legacy");
  const core = valueAt(client.capabilities, ["elicitation"]);
  const coreForm = valueAt(core, ["form"]) !== undefined;
  const extension = readSlot(slots.elicitationCapability, client.capabilities)?.form !== undefined;
  if (extension && (coreForm || !client.modern)) return "extended";

  const fields = extendedFields(form);
  // In core MCP, an `elicitation` that names no mode means forms.
  if (fields.length === 0 && (coreForm || (isRecord(core) && core.url === undefined))) return "core";

  const needsCore = !coreForm && (client.modern || fields.length === 0);
  const needsExtension = !extension && fields.length > 0;
  const missing = needsCore ? { elicitation: { form: {} } } : {};
  const requiredCapabilities = needsExtension
    ? withSlot(slots.elicitationCapability, missing, { form: {} })
    : missing;
  const names = [
    needsCore && "elicitation.form",
    needsExtension && `${slots.elicitationCapability.path.join(".")}.form`,
  ];
  const reason = needsExtension ? `, which the field ${JSON.stringify(fields[0])} needs` : "";
  const message = `This client can't show the form: it lacks ${names.filter(Boolean).join(" and ")}${reason}.`;
  const cause = new MissingRequiredClientCapabilityError({ requiredCapabilities }, message);
  throw new ServerError("unsupported", message, { rule: "form-capabilities", cause });
}
