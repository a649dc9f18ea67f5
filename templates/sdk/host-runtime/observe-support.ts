import { rawSlot } from "../runtime/internal.js";
import { assertOffered } from "./dispatch.js";
import { HostError } from "./host-error.js";
import { advertise, type HostSpec } from "./host-spec.js";

/**
 * For each capability of the extension, whether the stub advertises it on the platform; and for each
 * of its own methods, whether the stub takes it. Empty when the wire shows nothing of the extension.
 */
export function stubOffers(spec: HostSpec, extension: string, platform: string): boolean[] {
  const capabilities = {
    app: advertise(spec, "app", {}, { platform }),
    server: advertise(spec, "server", {}, { platform }),
  };
  const advertised = spec.advertises
    .filter(({ slot }) => slot.extension === extension)
    .map(({ slot }) => Object.values(capabilities).some((given) => rawSlot(slot, given) !== undefined));
  const taken = Object.entries(spec.receives)
    .filter(([, { operation, extendedBy }]) => operation.extension === extension && !extendedBy)
    .map(([name, received]) => {
      const from = received.operation.sender === "server" ? "server" : "app";
      try {
        assertOffered({ ...received, name }, {}, from, { platform, capabilities: capabilities[from] });
        return true;
      } catch (error) {
        if (error instanceof HostError) return false;
        throw error;
      }
    });
  return [...advertised, ...taken];
}
