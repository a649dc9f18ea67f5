import type { Extension, Model, ModelSlot } from "../../model/model.js";

/** What tells an app whether its host has a feature. */
export interface Feature {
  name: string;
  probe: string;
}

const isCapability = ({ carrier }: ModelSlot) => carrier === "host-capabilities";

const capabilityProbe = ({ name }: ModelSlot) => `access.capabilityProbe(connection, slots.${name})`;

function probeOf({ name, capability }: Extension, hostSlots: readonly ModelSlot[]): string | undefined {
  const gate = hostSlots.find((slot) => slot.id === capability && isCapability(slot));
  if (gate) return capabilityProbe(gate);
  const signs = hostSlots.filter((slot) => slot.extension === name && slot.carrier === "host-context");
  if (signs.length === 0) return undefined;
  return `access.contextProbe(connection, ${signs.map((slot) => `slots.${slot.name}`).join(", ")})`;
}

/**
 * Each extension that a host gives an app some sign of, each capability that is no extension's, and
 * each part of an extension that some platforms lack.
 */
export function featuresOf({ extensions, gaps, slots }: Model): Feature[] {
  const hostSlots = slots.filter((slot) => slot.carrier.startsWith("host-"));
  const probes = new Map(extensions.map((extension) => [extension.name, probeOf(extension, hostSlots)]));
  const claimed = new Set(extensions.map(({ capability }) => capability));
  for (const slot of hostSlots.filter((it) => isCapability(it) && !claimed.has(it.id))) {
    const name = slot.name.replace(/(?<=.)Capability$/, "");
    if (!probes.get(name)) probes.set(name, capabilityProbe(slot));
  }
  const parts = gaps
    .filter((gap) => !probes.has(gap.name))
    .map(({ name, extension }) => {
      const whole = probes.get(extension);
      return [name, whole && `access.partProbe(${whole})`] as const;
    });
  return [...probes, ...parts].flatMap(([name, probe]) => (probe ? [{ name, probe }] : []));
}
