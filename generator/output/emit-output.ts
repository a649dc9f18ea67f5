import type { Files } from "../emit/files.js";
import { emitExampleTests } from "../emit/fixtures/index.js";
import { emitAll } from "../emit/index.js";
import { entryPointsFor } from "../emit/packages/entry-points.js";
import type { PackageIdentity } from "../emit/packages/identity.js";
import type { LoadedSpec } from "../spec/load.js";
import { behaviourCopies } from "./copies.js";
import type { Group } from "./layout.js";

/** Every group of files that these specs give. */
export async function emitOutput(
  specs: readonly LoadedSpec[],
  identity?: PackageIdentity,
): Promise<Record<Group, Files>> {
  return {
    derived: await emitAll(specs, identity),
    copies: behaviourCopies(
      specs.map((spec) => spec.config),
      entryPointsFor(specs),
    ),
    examples: new Map(
      specs.flatMap(({ model, upstream }) => [...emitExampleTests(model, upstream?.examples ?? [])]),
    ),
  };
}
