import { StructureKind } from "ts-morph";
import type { Model, ModelSlot } from "../../model/model.js";
import { capabilitiesOf, concernsApps, goesToServer, isExtensionCapability } from "../../model/sides.js";
import { accepts } from "../../schema/accepts.js";
import type { Spec } from "../../spec/spec.js";
import { capitalised } from "../../text/wording.js";
import { docs, header, literalKey, specIdentifier } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { exportedConstant, objectLiteral, specModule } from "../spec-module.js";
import { wireSchemas } from "../wire-schemas.js";
import { membersOf } from "./members.js";

/**
 * The capabilities that it is true to claim for any client that uses the spec: an extension's own, with no required
 * field, and promising no answer to a request. A field in one of MCP's capabilities would claim that one too.
 */
function advertisedAtOnce(model: Model): ModelSlot[] {
  // To show Apps takes more than a client.
  if (model.identifier && concernsApps(model)) return [];
  const promised = new Set(
    model.operations
      .filter(({ kind, sender }) => kind === "request" && sender === "server")
      .map(({ capability }) => capability),
  );
  return capabilitiesOf(model, "client").filter(
    (slot) =>
      isExtensionCapability(slot) && !promised.has(slot.id) && accepts(slot.schema, {}, wireSchemas(model)),
  );
}

const clientTypeName = (model: Model): string => `${capitalised(specIdentifier(model))}Calls`;

/** `supports` is taken, and an object with a `then` can't be returned from an async function. */
export const clientMemberName = (model: Model): string =>
  specIdentifier(model).replace(/^(?:supports|then)$/, "$&Spec");

function clientModule(model: Model): string {
  const members = membersOf(model);
  const sent = model.operations
    .filter(goesToServer)
    .map(({ id, name }) => ({ name: literalKey(id), value: `operations.${name}` }));
  const advertised = advertisedAtOnce(model).map(({ name }) => `slots.${name}`);
  return specModule(model, [
    {
      kind: StructureKind.Interface,
      name: clientTypeName(model),
      isExported: true,
      properties: members.map(({ name, typeParameter, parameters, returns, doc }) => {
        const list = parameters.map((each) => `${each.name}${each.optional ? "?" : ""}: ${each.type}`);
        const type = `${typeParameter ? `<${typeParameter}>` : ""}(${list.join(", ")}) => ${returns}`;
        return { name, type, isReadonly: true, docs: docs(doc) };
      }),
    },
    {
      kind: StructureKind.Function,
      name: "createCalls",
      isExported: true,
      parameters: [
        {
          name: members.some(({ value }) => value.includes("(client,")) ? "client" : "_client",
          type: "McpClient.Client",
        },
      ],
      returnType: clientTypeName(model),
      statements: (writer) => {
        objectLiteral(members.map(({ name, value }) => ({ name, value })))(writer.write("return "));
        writer.write(";");
      },
    },
    exportedConstant("sent", "What a client can send.", objectLiteral(sent)),
    exportedConstant("advertised", "What `extendClient` advertises.", (writer) =>
      writer.write(`[${advertised.join(", ")}]`),
    ),
  ]);
}

/** For each spec the calls of an MCP client, and `extendClient`, which joins them. */
export function emitMcpClient(specs: readonly Spec[]): Files {
  const models = specs.map(({ model }) => model);
  const index = render("mcp-client-index", {
    header: header(...models),
    specs: models.map((model) => ({
      folder: model.name,
      module: `${specIdentifier(model)}Module`,
      member: clientMemberName(model),
      type: clientTypeName(model),
    })),
  });
  return new Map([
    ["sdk/src/client/index.ts", index],
    ...models.map((model) => [`sdk/src/${model.name}/mcp-client.ts`, clientModule(model)] as const),
  ]);
}
