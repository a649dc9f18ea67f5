import { type Model, type ModelOperation, type ModelSlot, typeName } from "../../model/model.js";
import { capabilitiesOf, goesToServer, resultTypesOf, serverReads, serverWrites } from "../../model/sides.js";
import { errorsArgument, type Property } from "../spec-module.js";
import { validatorNames } from "../validators/names.js";

/** Helpers of one kind. Each is a function of the runtime, applied to a descriptor. */
export interface Group {
  name: string;
  doc: string;
  helpers: Property[];
  /** The helper for the spec's own capability, which the group itself is too. */
  shorthand?: string;
}

const helper = (about: ModelSlot | ModelOperation, value: string): Property => ({
  name: about.name,
  value,
  doc: [about.doc, `\`${about.id}\``, about.deprecated && "@deprecated"],
});

/** Unlike a client, a server sends MCP's own methods through us too, as the official package would strip their slots. */
const serverSends = ({ kind, core, sender }: ModelOperation): boolean =>
  kind !== "tool" && (sender === "server" || (!sender && !core));

/** What a server can do with a spec's slots and operations. A group with nothing in it is left out. */
export function groupsOf(model: Model): Group[] {
  const { slots, operations } = model;
  const ofSlots = (list: readonly ModelSlot[], maker: string) => {
    const own = list.find(
      ({ key, carrier }) => key === model.identifier && carrier.endsWith("-capabilities"),
    );
    const call = ({ name }: ModelSlot) => `${maker}(slots.${name})`;
    return { helpers: list.map((slot) => helper(slot, call(slot))), shorthand: own && call(own) };
  };
  const registrar = ({ name, params, result }: ModelOperation) => {
    const schemas = [params, result].flatMap((schema) =>
      schema ? [`\n  Validators.${validatorNames(model, typeName(schema)).schema},`] : [],
    );
    return `serverReceive.toolRegistrar(\n  operations.${name},${schemas.join("")}\n)`;
  };
  const sender = ({ name, kind }: ModelOperation) =>
    `serverSend.${kind}Sender(operations.${name}${kind === "request" ? errorsArgument(model) : ""})`;
  const groups: Group[] = [
    {
      name: "advertise",
      doc: "Advertises a capability, where each protocol version expects it. Call it before connecting.",
      ...ofSlots(capabilitiesOf(model, "server"), "serverCapabilities.advertiser"),
    },
    {
      name: "register",
      doc: "Registers the tool that an advertised capability names, with its schemas.",
      helpers: operations.filter(({ kind }) => kind === "tool").map((tool) => helper(tool, registrar(tool))),
    },
    {
      name: "handle",
      doc: "Handles a message from the client, and advertises its capability. Params and results are validated.",
      helpers: operations
        .filter((operation) => operation.kind !== "tool" && goesToServer(operation))
        .map((operation) =>
          helper(operation, `serverReceive.${operation.kind}Handler(operations.${operation.name})`),
        ),
    },
    {
      name: "respond",
      doc: "Makes a result to return in place of the usual one, or throws when the client can't take it.",
      helpers: resultTypesOf(model).map(({ name, methods }) => ({
        name,
        value: `serverRespond.responder(resultTypes.${name})`,
        doc: [`Answers ${methods.map((method) => `\`${method}\``).join(" or ")}.`],
      })),
    },
    {
      name: "send",
      doc: "Sends a validated message, or rejects first when the client's capabilities or version rule it out.",
      helpers: operations.filter(serverSends).map((operation) => helper(operation, sender(operation))),
    },
    {
      name: "clientCapability",
      doc: "Reads a capability of the client behind a request, in any protocol version.",
      ...ofSlots(capabilitiesOf(model, "client"), "serverClient.clientCapabilityReader"),
    },
    {
      name: "read",
      doc: "Reads a key from what carries it, such as `ctx.mcpReq`. A malformed value reads as absent.",
      ...ofSlots(slots.filter(serverReads), "slotHelpers.slotReader"),
    },
    {
      name: "attach",
      doc: "Returns a copy of a carrier with a key set, or throws when the value is not valid there.",
      ...ofSlots(slots.filter(serverWrites), "slotHelpers.slotWriter"),
    },
  ];
  return groups.filter(({ helpers }) => helpers.length > 0);
}
