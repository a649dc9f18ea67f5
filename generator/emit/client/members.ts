import type { Carrier, Party } from "../../model/facts.js";
import type { Model, ModelOperation, ModelSlot } from "../../model/model.js";
import { refName, type Schema } from "../../schema/schema.js";
import { capitalised } from "../../text/wording.js";

/** One member of a spec's client. */
export interface Member {
  name: string;
  type: string;
  value: string;
  doc: (string | false | undefined)[];
  /** For one that reads a slot, the slot's carrier. */
  reads?: Carrier;
}

const typeOf = (schema: Schema | undefined): string =>
  schema?.$ref ? `types.${refName(schema.$ref)}` : "unknown";

/** A side that the document doesn't name may be the app. */
const mayBeApp = (party: Party | undefined): boolean => party === undefined || party === "app";

const deprecation = ({ deprecated }: { deprecated?: boolean }) => deprecated && "@deprecated";

function sending(operation: ModelOperation, gate: ModelSlot | undefined): Member {
  const { name, kind, method } = operation;
  const byHost = gate?.carrier === "host-capabilities";
  const result = kind === "notification" ? "void" : typeOf(operation.result);
  const factory = {
    request: "requester",
    notification: "notifier",
    tool: byHost ? "hostToolCaller" : "toolCaller",
  }[kind];
  return {
    name,
    type: `calls.${factory === "toolCaller" ? "CallTool" : "Send"}<${typeOf(operation.params)}, ${result}>`,
    value: `calls.${factory}(connection, operations.${name})`,
    doc: [
      operation.doc,
      (kind === "tool" ? `Calls the tool that \`${operation.id}\` names.` : `Sends \`${method}\`.`) +
        (byHost ? ` Rejects, with nothing sent, unless the host advertises \`${gate.key}\`.` : ""),
      deprecation(operation),
    ],
  };
}

function receiving(operation: ModelOperation): Member {
  const { name, method } = operation;
  const answers = operation.kind === "request";
  return {
    name: `on${capitalised(name)}`,
    type: `calls.Receive<${typeOf(operation.params)}, ${answers ? typeOf(operation.result) : "void"}>`,
    value: `calls.${answers ? "requestReceiver" : "notificationReceiver"}(connection, operations.${name})`,
    doc: [operation.doc, `${answers ? "Answers" : "Listens for"} \`${method}\`.`, deprecation(operation)],
  };
}

function slotMember(slot: ModelSlot, name: string, type: string, value: string, summary: string): Member {
  return { name, type, value, doc: [slot.doc, summary, deprecation(slot)] };
}

function reading(slot: ModelSlot): Member {
  const { name, key, carrier } = slot;
  const type = typeOf(slot.schema);
  const bound = (factory: string) => `access.${factory}(connection, slots.${name})`;
  if (carrier === "host-context") {
    const summary = `\`${key}\` in the host context.`;
    return slotMember(slot, name, `Live<${type}>`, bound("hostContextValue"), summary);
  }
  if (carrier === "host-capabilities") {
    return slotMember(
      slot,
      name,
      `() => ${type} | undefined`,
      bound("hostCapability"),
      `What the host advertises as \`${key}\`.`,
    );
  }
  return slotMember(
    slot,
    `read${capitalised(name)}`,
    `access.Read<${type}>`,
    bound("reader"),
    `Reads \`${key}\` from its carrier, \`${carrier}\`.`,
  );
}

function building(slot: ModelSlot): Member {
  const summary = `Copies its carrier, \`${slot.carrier}\`, with \`${slot.key}\` set.`;
  return slotMember(
    slot,
    `with${capitalised(slot.name)}`,
    `access.Build<${typeOf(slot.schema)}>`,
    `access.builder(slots.${slot.name})`,
    summary,
  );
}

const fromHost = ({ carrier }: ModelSlot) => carrier === "host-context" || carrier === "host-capabilities";

const isRead = (slot: ModelSlot) => fromHost(slot) || mayBeApp(slot.consumer);
const isBuilt = (slot: ModelSlot) => !fromHost(slot) && mayBeApp(slot.producer);
const isReceived = ({ receiver, kind }: ModelOperation) => mayBeApp(receiver) && kind !== "tool";

/** These pass between host and server alone. */
const outOfReach = ({ carrier }: ModelSlot) =>
  /^(server-capabilities|client-capabilities|manifest|form-.*)$/.test(carrier);

/** The operations and slots that an app takes part in. */
export function appPart({ operations, slots }: Model): Pick<Model, "operations" | "slots"> {
  return {
    operations: operations.filter((operation) => mayBeApp(operation.sender) || isReceived(operation)),
    slots: slots.filter((slot) => !outOfReach(slot) && (isRead(slot) || isBuilt(slot))),
  };
}

/** Operations come first, so that they keep their names in a clash. */
export function membersOf({ operations, slots }: Pick<Model, "operations" | "slots">): Member[] {
  const slotsById = new Map(slots.map((slot) => [slot.id, slot]));
  return [
    ...operations
      .filter(({ sender }) => mayBeApp(sender))
      .map((operation) => sending(operation, slotsById.get(operation.capability ?? ""))),
    ...operations.filter(isReceived).map(receiving),
    ...slots.filter(isRead).map((slot) => ({ ...reading(slot), reads: slot.carrier })),
    ...slots.filter(isBuilt).map(building),
  ];
}
