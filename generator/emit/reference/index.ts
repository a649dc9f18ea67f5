import type { Spec } from "../../spec/spec.js";
import type { Files } from "../files.js";
import { coveragePage } from "./coverage.js";
import { referencePage } from "./reference.js";

export function emitReference(specs: readonly Spec[]): Files {
  return new Map(
    specs.flatMap(({ model }) => [
      [`sdk/docs/${model.name}.md`, referencePage(model)],
      [`sdk/docs/${model.name}-coverage.md`, coveragePage(model)],
    ]),
  );
}
