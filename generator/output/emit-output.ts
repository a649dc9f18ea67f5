import type { Files } from "../emit/files.js";
import { emitExampleTests } from "../emit/fixtures/index.js";
import { emitAll } from "../emit/index.js";
import type { LoadedSpec } from "../spec/load.js";
import { behaviourCopies } from "./copies.js";
import type { Group } from "./layout.js";

/** Every group of files that these specs give. */
export async function emitOutput(specs: readonly LoadedSpec[]): Promise<Record<Group, Files>> {
  return {
    derived: await emitAll(specs),
    copies: behaviourCopies(specs.map((spec) => spec.config)),
    examples: new Map(
      specs.flatMap(({ model, upstream }) => [...emitExampleTests(model, upstream?.examples ?? [])]),
    ),
  };
}
