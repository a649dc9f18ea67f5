import { HostError, type HostSpec, isRecord } from "@extgen/sdk/internal";
import { importInNode } from "./import-in-node.js";
import type { LoadedSpec } from "./load-specs.js";

/** The specs of the packages that `extgen generate` wrote into these folders. It runs their code, and needs Node. */
export async function loadSpecs(folders: readonly string[]): Promise<LoadedSpec[]> {
  if (!Array.isArray(folders)) throw new HostError("invalid-options", "`loadSpecs` takes a list of folders.");
  return (await importInNode<typeof import("./load-specs.js")>("./load-specs.js")).loadSpecs(folders);
}

const isSpec = (value: unknown): boolean =>
  isRecord(value) && isRecord(value.receives) && isRecord(value.sends);

/** Handlers, senders and setters go by name, so two specs can't share one. */
export function assertSpecs(specs: readonly HostSpec[]): void {
  if (!Array.isArray(specs) || !specs.every(isSpec)) {
    const message =
      "`specs` must list what `loadSpecs` gives, or exports such as `notesSpec` of a package's /host.";
    throw new HostError("invalid-options", message);
  }
  const owners = new Map<string, string>();
  for (const spec of specs as readonly HostSpec[]) {
    const names = [spec.receives, spec.sends, spec.sets].flatMap((table, kind) =>
      Object.keys(table).map((name) => [`${kind} ${name}`, name] as const),
    );
    for (const [key, name] of names) {
      const owner = owners.get(key);
      if (owner === spec.name) throw new HostError("invalid-options", `The spec ${owner} is given twice.`);
      if (owner)
        throw new HostError("invalid-options", `The specs ${owner} and ${spec.name} both have ${name}.`);
      owners.set(key, spec.name);
    }
  }
}
