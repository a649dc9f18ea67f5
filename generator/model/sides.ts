// What each party does with a spec. An operation or a key of unknown direction counts for both sides.
import { camelCase } from "change-case";
import { UniqueNames } from "../unique-names.js";
import type { Facts, Party, ResultType } from "./facts.js";
import type { Model, ModelOperation, ModelSlot } from "./model.js";

export type Side = "client" | "server";

/** The official packages handle MCP's own methods. What a spec adds to one is in its slots. */
export const goesToServer = ({ core, kind, receiver }: ModelOperation): boolean =>
  (kind === "tool" || !core) && (receiver ?? "server") === "server";

export const goesToClient = ({ core, kind, sender }: ModelOperation): boolean =>
  kind !== "tool" && !core && (sender ?? "server") === "server";

const appCarriers = new Set<string>(["host-capabilities", "host-context", "app-capabilities"]);

const isAppCarrier = (carrier: string): boolean =>
  appCarriers.has(carrier) || /^(?:params|result):ui\//.test(carrier);

/** Whether anything in the spec is sent, received or carried by an App. */
export function concernsApps({
  operations,
  slots,
  types,
}: { [List in "operations" | "slots" | "types"]: readonly Facts[List][number][] }): boolean {
  const parties = [
    ...operations.flatMap(({ sender, receiver }) => [sender, receiver]),
    ...slots.flatMap(({ producer, consumer }) => [producer, consumer]),
    ...types.flatMap(({ directions = [] }) => directions.flat()),
  ];
  return parties.includes("app") || slots.some(({ carrier }) => isAppCarrier(carrier));
}

/** Whether it is on a message between a server and its client, and no capability. */
const travels = ({ carrier }: ModelSlot): boolean =>
  !isAppCarrier(carrier) && !carrier.endsWith("-capabilities");

const mayBeServer = (party: Party | undefined): boolean =>
  party === undefined || party === "server" || party === "plugin";

const mayBeClient = (party: Party | undefined): boolean => party === undefined || party === "host";

/** A host may pass on a request that an App meant for it, so the params of any request count. */
export const serverReads = (slot: ModelSlot): boolean =>
  travels(slot) &&
  (mayBeServer(slot.consumer) || (slot.carrier.startsWith("params:") && slot.producer !== "server"));

export const serverWrites = (slot: ModelSlot): boolean => travels(slot) && mayBeServer(slot.producer);

export const clientReads = (slot: ModelSlot): boolean => serverWrites(slot) && slot.producer !== "plugin";

export const clientWrites = (slot: ModelSlot): boolean =>
  travels(slot) && mayBeClient(slot.producer) && mayBeServer(slot.consumer);

export const capabilitiesOf = ({ slots }: Model, side: Side): ModelSlot[] =>
  slots.filter(({ carrier }) => carrier === `${side}-capabilities`);

/** Whether a capability is an extension's own, and no field in one of MCP's. */
export const isExtensionCapability = ({ path }: ModelSlot): boolean =>
  path.length === 2 && ["extensions", "experimental"].includes(path[0] ?? "");

/** The capability that stands for the whole spec: the one with its identifier, or else a side's only one. */
export function ownCapability(model: Model, side: Side): ModelSlot | undefined {
  const slots = capabilitiesOf(model, side).filter(isExtensionCapability);
  return slots.find(({ key }) => key === model.identifier) ?? (slots.length === 1 ? slots[0] : undefined);
}

const missingClientCapability = -32021;

/** The capability without which a client's request gets MCP's error for a missing one. */
export const requiredOfClient = (model: Model, operation: ModelOperation): ModelSlot | undefined =>
  goesToServer(operation) && operation.errors?.includes(missingClientCapability)
    ? ownCapability(model, "client")
    : undefined;

/** The spec's own result types, each with a name for its helpers. */
export function resultTypesOf({ resultTypes = [] }: Model): (ResultType & { name: string })[] {
  const names = new UniqueNames(["then"]);
  return resultTypes.map((type) => ({
    ...type,
    name: names.claim(camelCase(type.resultType).replace(/^(?=\d|$)/, "_")),
  }));
}
