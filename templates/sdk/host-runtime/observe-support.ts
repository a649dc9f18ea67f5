import { rawSlot } from "../runtime/internal.js";
import { assertOffered } from "./dispatch.js";
import { HostError } from "./host-error.js";
import { advertise, type HostSide } from "./host-side.js";

/**
 * For each capability of the extension, whether the stub advertises it on the platform; and for each
 * of its own methods, whether the stub takes it. Empty when the wire shows nothing of the extension.
 */
export function stubOffers(side: HostSide, extension: string, platform: string): boolean[] {
  const capabilities = {
    app: advertise(side, "app", {}, { platform }),
    server: advertise(side, "server", {}, { platform }),
  };
  const advertised = side.advertises
    .filter(({ slot }) => slot.extension === extension)
    .map(({ slot }) => Object.values(capabilities).some((given) => rawSlot(slot, given) !== undefined));
  const taken = Object.entries(side.receives)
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
