import type { Spec } from "../spec/spec.js";
import { emitClient } from "./client/index.js";
import { emitDescriptors } from "./descriptors/index.js";
import type { Files } from "./files.js";
import { emitFixtures } from "./fixtures/index.js";
import { emitHost } from "./host/index.js";
import { emitMcpClient } from "./mcp-client/index.js";
import { hasAppApi } from "./packages/entry-points.js";
import { defaultIdentity, type PackageIdentity } from "./packages/identity.js";
import { emitPackages } from "./packages/index.js";
import { emitReference } from "./reference/index.js";
import { emitServer } from "./server/index.js";
import { emitSupportTests } from "./support-tests/index.js";
import { emitTypes } from "./types/index.js";
import { emitValidators } from "./validators/index.js";

async function emitAppApi(specs: readonly Spec[]): Promise<Files> {
  const forApps = specs.filter(hasAppApi);
  return forApps.length > 0 ? emitClient(forApps) : new Map();
}

const emitters: ((specs: readonly Spec[], identity: PackageIdentity) => Files | Promise<Files>)[] = [
  emitPackages,
  emitDescriptors,
  emitTypes,
  emitValidators,
  emitAppApi,
  emitMcpClient,
  emitServer,
  emitHost,
  emitFixtures,
  emitSupportTests,
  emitReference,
];

/** Everything that derives from the specs. */
export async function emitAll(specs: readonly Spec[], identity = defaultIdentity): Promise<Files> {
  const files: Files = new Map();
  for (const emit of emitters) for (const [path, text] of await emit(specs, identity)) files.set(path, text);
  return files;
}
