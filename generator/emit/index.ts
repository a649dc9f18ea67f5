import type { Spec } from "../spec/spec.js";
import { emitClient } from "./client/index.js";
import { emitDescriptors } from "./descriptors/index.js";
import type { Files } from "./files.js";
import { emitFixtures } from "./fixtures/index.js";
import { emitHost } from "./host/index.js";
import { emitPackages } from "./packages/index.js";
import { emitReference } from "./reference/index.js";
import { emitServer } from "./server/index.js";
import { emitSupportTests } from "./support-tests/index.js";
import { emitTypes } from "./types/index.js";
import { emitValidators } from "./validators/index.js";

const emitters: ((specs: readonly Spec[]) => Files | Promise<Files>)[] = [
  emitPackages,
  emitDescriptors,
  emitTypes,
  emitValidators,
  emitClient,
  emitServer,
  emitHost,
  emitFixtures,
  emitSupportTests,
  emitReference,
];

/** V8 keeps a joined text as a tree of its parts until it is read. Read early, the parts can be freed early. */
function compacted(text: string): string {
  Buffer.byteLength(text);
  return text;
}

/** Everything that derives from the specs. */
export async function emitAll(specs: readonly Spec[]): Promise<Files> {
  const files: Files = new Map();
  for (const emit of emitters) for (const [path, text] of await emit(specs)) files.set(path, compacted(text));
  return files;
}
