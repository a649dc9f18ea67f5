import { hostContextChanged } from "../app-standard/methods.js";
import type { Connection } from "./connection.js";
import type { SlotPlace } from "../runtime/descriptors.js";
import { type Live, live } from "../runtime/live.js";
import { rawSlot, withSlot } from "../runtime/slot-access.js";
import { parseTolerantly } from "../runtime/tolerant.js";

/** A slot's value in `carrier`. One that is malformed goes to `onError` and reads as absent. */
export type Read<T> = (carrier: unknown) => T | undefined;

/** A copy of `carrier` with the slot set. Throws when `value` is not valid there. */
export type Build<T> = <Carrier extends object>(carrier: Carrier, value: T) => Carrier;

/** `undefined` means that nothing tells: the host has not said, or the app has not connected. */
export type Probe = () => boolean | undefined;

export function reader<T>({ report }: Connection, slot: SlotPlace<T>): Read<T> {
  return (carrier) => {
    const value = rawSlot(slot, carrier);
    try {
      return value === undefined
        ? value
        : parseTolerantly(slot.check, value, slot.path.join("."), "invalid-value", report);
    } catch (error) {
      report(error);
      return undefined;
    }
  };
}

export const builder =
  <T>(slot: SlotPlace<T>): Build<T> =>
  (carrier, value) =>
    withSlot(slot, carrier, value);

export const hostCapability =
  <T>(connection: Connection, slot: SlotPlace<T>) =>
  (): T | undefined =>
    reader(connection, slot)(connection.channel.hostCapabilities());

/** Set each time the host sends the key, even with the value that it had. */
export const hostContextValue = <T>(connection: Connection, slot: SlotPlace<T>): Live<T> =>
  live(connection.report, (set) =>
    connection.listen(hostContextChanged, (context) => set(reader(connection, slot)(context)), true),
  );

export const capabilityProbe =
  (connection: Connection, { path }: Pick<SlotPlace, "path">): Probe =>
  () =>
    connection.advertises(path);

/** A key in the host context proves a feature. Its absence proves nothing. */
export const contextProbe =
  ({ channel }: Connection, ...slots: SlotPlace[]): Probe =>
  () =>
    slots.some((slot) => rawSlot(slot, channel.inbox.latest.get(hostContextChanged)) !== undefined) ||
    undefined;

/** Part of a feature, which a host may lack though it has the feature. */
export const partProbe =
  (whole: Probe): Probe =>
  () =>
    whole() === false ? false : undefined;
