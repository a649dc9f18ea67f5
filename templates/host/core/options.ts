import { HostError } from "../runtime/host-error.js";
import { keyOf } from "../runtime/host-side.js";
import { allSides } from "../specs.js";
import { coreCapabilities, type HostOptions } from "./profile.js";
import { isProtocol, longestTimer } from "./server-session.js";

/** Every name that `disable` takes. One that a profile doesn't have is off already. */
export const capabilityNames: readonly string[] = [
  ...new Set([
    ...coreCapabilities,
    ...allSides.flatMap(({ advertises }) => advertises.map(({ slot }) => keyOf(slot))),
  ]),
];

export const unknownChoice = (what: string, value: unknown, choices: readonly string[]): HostError =>
  new HostError(
    "invalid-options",
    `Unknown ${what} ${JSON.stringify(value)}. Choose from: ${choices.join(", ")}.`,
  );

/** A typo must not give a host that quietly behaves otherwise. */
export function assertOptions({
  disable = [],
  protocol = "auto",
  handlers = {},
  timeout = 1,
  logSize = 0,
}: HostOptions): void {
  for (const name of disable) {
    if (!capabilityNames.includes(name)) throw unknownChoice("capability", name, capabilityNames);
  }
  const handlerNames = allSides.flatMap(({ receives }) => Object.keys(receives));
  for (const name of Object.keys(handlers)) {
    if (!handlerNames.includes(name)) throw unknownChoice("handler", name, handlerNames);
  }
  if (!isProtocol(protocol)) throw unknownChoice("protocol", protocol, ["auto", "modern", "legacy"]);
  if (!(timeout > 0 && timeout <= longestTimer)) {
    throw new HostError(
      "invalid-options",
      `\`timeout\` must be from 1 to ${longestTimer} ms, not ${timeout}.`,
    );
  }
  if (!Number.isInteger(logSize) || logSize < 0) {
    throw new HostError("invalid-options", `\`logSize\` must be a whole number, not ${logSize}.`);
  }
}
