import type { Spec } from "../../spec/spec.js";
import type { Files } from "../files.js";
import { defaultIdentity } from "../packages/identity.js";
import { coveragePage } from "./coverage.js";
import { referencePage } from "./reference.js";

export function emitReference(specs: readonly Spec[], identity = defaultIdentity): Files {
  return new Map(
    specs.flatMap(({ model }) => [
      [`sdk/docs/${model.name}.md`, referencePage(model, identity.name)],
      [`sdk/docs/${model.name}-coverage.md`, coveragePage(model)],
    ]),
  );
}
