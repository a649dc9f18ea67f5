import type { Model, ModelOperation, ModelSlot } from "../../model/model.js";
import { refName, type Schema } from "../../schema/schema.js";
import { validatorNames } from "../validators/names.js";

/** One helper: a function of the runtime, applied to descriptors and schemas. */
export interface Helper {
  name: string;
  /** The runtime module and its function. */
  maker: readonly [module: string, name: string];
  /** Each is a member of the namespace `slots`, `operations` or `validators`. */
  args: string[];
  about: ModelSlot | ModelOperation;
}

export interface Group {
  name: string;
  doc: string;
  helpers: Helper[];
}

const appCarriers = new Set<string>(["host-capabilities", "host-context", "app-capabilities"]);

/** Whether it is on a message between a server and its client, and no capability. */
const travels = ({ carrier }: ModelSlot): boolean =>
  !appCarriers.has(carrier) && !carrier.endsWith("-capabilities") && !/^(?:params|result):ui\//.test(carrier);

const isServerSide = (party: ModelSlot["producer"]): boolean =>
  party === undefined || party === "server" || party === "plugin";

/** A host may pass on a request that an app meant for it, so the params of any request count. */
const consumes = (slot: ModelSlot): boolean =>
  travels(slot) &&
  (isServerSide(slot.consumer) || (slot.carrier.startsWith("params:") && slot.producer !== "server"));

const produces = (slot: ModelSlot): boolean => travels(slot) && isServerSide(slot.producer);

/** The official server answers the core methods; what a spec adds to them is in their slots. */
const receives = ({ kind, core, receiver }: ModelOperation): boolean =>
  kind !== "tool" && !core && (receiver ?? "server") === "server";

const sends = ({ kind, core, sender }: ModelOperation): boolean =>
  kind !== "tool" && (sender === "server" || (!sender && !core));

/** What a server can do with a spec's slots and operations. A group with nothing in it is left out. */
export function groupsOf(model: Model): Group[] {
  const { slots, operations } = model;
  const schemaOf = (schema: Schema | undefined): string[] =>
    schema?.$ref ? [`validators.${validatorNames(model, refName(schema.$ref)).schema}`] : [];
  const ofSlots = (wanted: (slot: ModelSlot) => boolean, maker: Helper["maker"]): Helper[] =>
    slots
      .filter(wanted)
      .map((slot) => ({ name: slot.name, maker, args: [`slots.${slot.name}`], about: slot }));
  const ofOperations = (
    wanted: (operation: ModelOperation) => boolean,
    module: string,
    role: string,
  ): Helper[] =>
    operations.filter(wanted).map((operation) => {
      const schemas = operation.kind === "tool" ? [operation.params, operation.result].flatMap(schemaOf) : [];
      const args = [`operations.${operation.name}`, ...schemas];
      return { name: operation.name, maker: [module, operation.kind + role], args, about: operation };
    });
  return [
    {
      name: "advertise",
      doc: "Advertises a capability, where each protocol version expects it. Call it before connecting.",
      helpers: ofSlots(({ carrier }) => carrier === "server-capabilities", ["server-slots", "advertiser"]),
    },
    {
      name: "register",
      doc: "Registers the tool that an advertised capability names, with its schemas.",
      helpers: ofOperations(({ kind }) => kind === "tool", "server-receive", "Registrar"),
    },
    {
      name: "handle",
      doc: "Handles a message from the client. Params and results are validated.",
      helpers: ofOperations(receives, "server-receive", "Handler"),
    },
    {
      name: "send",
      doc: "Sends a validated message, or rejects first when the client's capabilities or version rule it out.",
      helpers: ofOperations(sends, "server-send", "Sender"),
    },
    {
      name: "clientCapability",
      doc: "Reads a capability of the client behind a request, in any protocol version.",
      helpers: ofSlots(
        ({ carrier }) => carrier === "client-capabilities",
        ["server-client", "clientCapabilityReader"],
      ),
    },
    {
      name: "read",
      doc: "Reads a key from what carries it, such as `ctx.mcpReq`. A malformed value reads as absent.",
      helpers: ofSlots(consumes, ["server-slots", "slotReader"]),
    },
    {
      name: "attach",
      doc: "Returns a copy of a carrier with a key set, or throws when the value is not valid there.",
      helpers: ofSlots(produces, ["server-slots", "slotWriter"]),
    },
  ].filter(({ helpers }) => helpers.length > 0);
}
