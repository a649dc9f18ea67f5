import { constants, limits, type RuleName } from "@extgen/sdk/openwork";
import type { Launch, ViewSetup } from "../core/view-setup.js";
import { variables } from "./styles.js";

export type SurfaceName = keyof typeof constants.surfaces;

export interface Surface {
  readonly title: string;
  /** Whether its Apps may call tools and open links. */
  readonly writable: boolean;
  /** Whether it belongs to a conversation, which has a session. */
  readonly conversation: boolean;
  /** Whether it is on a dashboard, which shows only successful results. */
  readonly tile: boolean;
}

export const surfaces: Readonly<Record<SurfaceName, Surface>> = constants.surfaces;

export const surfaceNames = Object.keys(surfaces) as SurfaceName[];

/** The surface in the same place as `name` that is, or is not, writable. */
export function counterpartOf(name: SurfaceName, writable: boolean): SurfaceName | undefined {
  const { conversation, tile } = surfaces[name];
  return surfaceNames.find((other) => {
    const surface = surfaces[other];
    return surface.writable === writable && surface.conversation === conversation && surface.tile === tile;
  });
}

/** What OpenWork offers an App on a surface. */
export function offerOn(name: SurfaceName): Omit<ViewSetup, keyof Launch> {
  return {
    capabilities: surfaces[name].writable ? { serverTools: {}, openLinks: {} } : {},
    context: {
      theme: "light",
      displayMode: constants.displayModes[0],
      availableDisplayModes: [...constants.displayModes],
      styles: { variables },
    },
    height: {
      min: limits.minHeight,
      max: limits.maxHeight,
      initial: limits.initialHeight,
      ignoresZero: true,
    },
    linkProtocols: constants.linkProtocols,
    linkRule: "http-links" satisfies RuleName,
    teardownMs: limits.teardownMs,
  };
}
