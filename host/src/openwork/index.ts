import type { ProfileEntry } from "../core/profile.js";
import { OpenWorkHost, type OpenWorkOptions } from "./openwork-host.js";
import { type SurfaceName, surfaceNames, surfaces } from "./surfaces.js";

export type { LaunchOptions as OpenWorkLaunchOptions } from "./launcher.js";
export type { Lease, LeaseState, Scope as OpenWorkScope } from "./lease.js";
export { OpenWorkHost, type OpenWorkOptions } from "./openwork-host.js";
export { OpenWorkView, type Refreshed, type RefreshOptions } from "./openwork-view.js";
export type { SurfaceName as OpenWorkSurface } from "./surfaces.js";

type Entry = ProfileEntry<OpenWorkOptions, OpenWorkHost>;

const entryOf = (surface: SurfaceName): Entry => ({
  title: surfaces[surface].title,
  ownOptions: { gateway: true },
  create: (options) => new OpenWorkHost(surface, options),
});

/** One profile for each surface that the spec's supplement lists. */
export const openworkProfiles = Object.fromEntries(
  surfaceNames.map((surface) => [`openwork-${surface}`, entryOf(surface)]),
) as Record<`openwork-${SurfaceName}`, Entry>;
