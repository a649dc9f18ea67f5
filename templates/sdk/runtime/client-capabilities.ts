import type { Client } from "@modelcontextprotocol/client";
import { capabilityPatch, gateOf, plainValue, valueToAdvertise } from "./capabilities.js";
import type { Operation, Slot } from "./descriptors.js";
import { ExtensionError } from "./errors.js";
import { rawSlot, readSlot, valueAt } from "./slot-access.js";

/** The official client has no getter for them, and registering would replace what its author set. */
const capabilitiesOf = (client: Client): object => valueAt(client, ["_capabilities"]) ?? {};

export const advertiser =
  <T>(client: Client, slot: Slot<T>) =>
  (value: T): void => {
    if (client.transport) {
      const message = `The client is connected, so it is too late to advertise ${slot.path.join(".")}. Extend it and add its request handlers before client.connect().`;
      throw new ExtensionError("invalid-declaration", message, { rule: "capability-required" });
    }
    client.registerCapabilities(capabilityPatch(slot, capabilitiesOf(client), value));
  };

/** Claims each capability with none of its options, unless the client has it already. */
export function advertisePlainly(client: Client, slots: readonly Slot[]): void {
  for (const slot of slots) {
    if (rawSlot(slot, capabilitiesOf(client)) === undefined) advertiser(client, slot)(plainValue(slot));
  }
}

/** What a client handles, it advertises. */
export function advertiseFor(client: Client, operation: Operation): void {
  const gate = gateOf(operation, "client");
  const value = gate && valueToAdvertise(operation, gate, capabilitiesOf(client));
  if (gate && value !== undefined) advertiser(client, gate)(value);
}

export const serverCapabilityReader =
  <T>(client: Client, slot: Slot<T>) =>
  (): T | undefined =>
    readSlot(slot, client.getServerCapabilities());
