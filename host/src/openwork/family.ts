import type { FamilyCheck } from "../check/family.js";
import type { Family, ProfileEntry } from "../core/family.js";
import { importInNode } from "../core/import-in-node.js";
import type { FamilyPreview } from "../dev/family.js";
import { OpenWorkHost, type OpenWorkOptions } from "./openwork-host.js";
import { profileOf } from "./profile.js";
import { type SurfaceName, surfaceNames } from "./surfaces.js";

type Entry = ProfileEntry<OpenWorkOptions, OpenWorkHost>;
type Profiles = Record<`openwork-${SurfaceName}`, Entry>;

const entryOf = (surface: SurfaceName): Entry => ({
  ...profileOf(surface),
  ownOptions: { gateway: true },
  create: (options) => new OpenWorkHost(surface, options),
});

/** One profile for each surface that the spec's supplement lists. */
export const openwork: Family<Profiles> = {
  name: "openwork",
  title: "OpenWork",
  check: () => importInNode<{ check: FamilyCheck }>("../openwork/check/index.js").then(({ check }) => check),
  preview: () =>
    importInNode<{ preview: FamilyPreview }>("../openwork/preview/index.js").then(({ preview }) => preview),
  profiles: Object.fromEntries(surfaceNames.map(entryOf).map((entry) => [entry.name, entry])) as Profiles,
};
