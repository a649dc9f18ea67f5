import { oncePer } from "../../collections.js";
import { type Model, type ModelOperation, type ModelSlot, typeName } from "../../model/model.js";
import {
  capabilitiesOf,
  clientReads,
  clientWrites,
  goesToClient,
  goesToServer,
  resultTypesOf,
} from "../../model/sides.js";
import { accepts } from "../../schema/accepts.js";
import type { Schema } from "../../schema/schema.js";
import { capitalised } from "../../text/wording.js";
import { UniqueNames } from "../../unique-names.js";
import { errorsArgument } from "../spec-module.js";
import { wireSchemas } from "../wire-schemas.js";

/** One method of a spec's client. */
export interface Member {
  /** What it is about and does there, such as `receive notifications/tasks`. */
  role: string;
  name: string;
  /** The name to take if another member has the first. */
  otherName?: string;
  typeParameter?: string;
  parameters: { name: string; type: string; optional?: boolean }[];
  returns: string;
  value: string;
  doc: (string | false | undefined)[];
}

const typeOf = (schema: Schema | undefined): string => (schema ? `Types.${typeName(schema)}` : "unknown");
const deprecation = ({ deprecated }: { deprecated?: boolean }) => deprecated && "@deprecated";
const optional = (name: string, type: string) => ({ name, type, optional: true });

function sending(model: Model, operation: ModelOperation): Member {
  const { id, name, kind, params } = operation;
  const answered = kind !== "notification";
  const maker = { request: "requester", notification: "notifier", tool: "toolCaller" }[kind];
  return {
    role: `send ${id}`,
    name,
    parameters: [
      { name: "params", type: typeOf(params), optional: accepts(params, {}, wireSchemas(model)) },
      ...(answered ? [optional("options", "McpClient.RequestOptions")] : []),
    ],
    returns: `Promise<${answered ? typeOf(operation.result) : "void"}>`,
    value: `clientSend.${maker}(client, operations.${name}${answered ? errorsArgument(model) : ""})`,
    doc: [
      operation.doc,
      kind === "tool" ? `Calls the tool that \`${id}\` names.` : `Sends \`${id}\`.`,
      deprecation(operation),
    ],
  };
}

function receiving(operation: ModelOperation): Member {
  const { id, name, kind, params, result } = operation;
  const type =
    kind === "request"
      ? `clientReceive.RequestHandler<${typeOf(params)}, ${typeOf(result)}>`
      : `clientReceive.Listener<${typeOf(params)}>`;
  return {
    role: `receive ${id}`,
    name: `on${capitalised(name)}`,
    otherName: `handle${capitalised(name)}`,
    parameters: [{ name: "handler", type }],
    returns: "() => void",
    value: `clientReceive.${kind}Receiver(client, operations.${name})`,
    doc: [
      operation.doc,
      `Handles \`${id}\`. Returns the function that removes the handler.`,
      deprecation(operation),
    ],
  };
}

/** The requests that the official server lets a spec's own result answer, and the official client's names for them. */
const coreCalls = new Map([
  ["tools/call", "callTool"],
  ["prompts/get", "getPrompt"],
  ["resources/read", "readResource"],
]);

function callingCore(model: Model): Member[] {
  return [...coreCalls].flatMap(([method, call]) => {
    const types = resultTypesOf(model).filter(({ methods }) => methods.includes(method));
    if (types.length === 0) return [];
    const others = types
      .map(({ schema, resultType }) => `(${typeOf(schema)} & { resultType: ${JSON.stringify(resultType)} })`)
      .join(" | ");
    const descriptors = types.map(({ name }) => `resultTypes.${name}`).join(", ");
    return {
      role: `call ${method}`,
      name: call,
      otherName: `${call}OrDefer`,
      parameters: [
        { name: "params", type: `clientResults.CoreParams<"${call}">` },
        optional("options", `clientResults.CoreOptions<"${call}">`),
      ],
      returns: `Promise<clientResults.CoreResult<"${call}"> | ${others}>`,
      value: `clientResults.coreCaller(client, "${call}", [${descriptors}]${errorsArgument(model)})`,
      doc: [
        `Does what \`client.${call}\` does, and also takes the spec's own results. Test \`resultType\` to tell which came.`,
      ],
    };
  });
}

function slotMembers(model: Model): Member[] {
  const about = (slot: ModelSlot, verb: string, summary: string) => ({
    role: `${verb} ${slot.id}`,
    name: verb + capitalised(slot.name),
    otherName: `${verb}${capitalised(slot.name)}Key`,
    doc: [slot.doc, summary, `\`${slot.id}\``, deprecation(slot)],
  });
  const named = (slot: ModelSlot, name: string) => (slot.key === model.identifier ? { name } : {});
  return [
    ...capabilitiesOf(model, "client").map((slot) => ({
      ...about(slot, "advertise", "Advertises a capability of the client. Call it before connecting."),
      ...named(slot, "advertise"),
      parameters: [{ name: "value", type: typeOf(slot.schema) }],
      returns: "void",
      value: `clientCapabilities.advertiser(client, slots.${slot.name})`,
    })),
    ...capabilitiesOf(model, "server").map((slot) => ({
      ...about(slot, "read", "Reads a capability of the server. A malformed one reads as absent."),
      name: slot.name,
      ...named(slot, "serverCapability"),
      parameters: [],
      returns: `${typeOf(slot.schema)} | undefined`,
      value: `clientCapabilities.serverCapabilityReader(client, slots.${slot.name})`,
    })),
    ...model.slots.filter(clientReads).map((slot) => ({
      ...about(slot, "read", "Reads a key from what carries it. A malformed value reads as absent."),
      parameters: [{ name: "carrier", type: "unknown" }],
      returns: `${typeOf(slot.schema)} | undefined`,
      value: `slotHelpers.slotReader(slots.${slot.name})`,
    })),
    ...model.slots.filter(clientWrites).map((slot) => ({
      ...about(
        slot,
        "with",
        "Returns a copy of a carrier with a key set, or throws when the value is not valid.",
      ),
      typeParameter: "Carrier extends object",
      parameters: [
        { name: "carrier", type: "Carrier" },
        { name: "value", type: typeOf(slot.schema) },
      ],
      returns: "Carrier",
      value: `slotHelpers.slotWriter(slots.${slot.name})`,
    })),
  ];
}

/** Operations come first, so that they keep their names in a clash. */
export const membersOf = oncePer((model: Model): Member[] => {
  const members = [
    ...model.operations.filter(goesToServer).map((operation) => sending(model, operation)),
    ...model.operations.filter(goesToClient).map(receiving),
    ...callingCore(model),
    ...slotMembers(model),
  ];
  const names = new UniqueNames();
  return members.map((member) => {
    const { name, otherName = name } = member;
    return { ...member, name: names.claim(names.has(name) ? otherName : name) };
  });
});
