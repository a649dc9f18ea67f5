import type { Spec } from "../../spec/spec.js";
import { header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { namesOf, stubView } from "./stub-view.js";

export function emitHost(specs: readonly Spec[]): Files {
  const models = specs.map(({ model }) => model);
  const view = { header: header(...models), specs: models.map(namesOf) };
  return new Map([
    ...models
      .map(stubView)
      .flatMap((spec) => [
        [`sdk/src/${spec.name}/stub.ts`, render("host-stub", spec)] as const,
        [`sdk/src/${spec.name}/host-spec.ts`, render("host-spec", spec)] as const,
      ]),
    ["sdk/src/host/specs.ts", render("host-specs", view)],
    ["sdk/src/host/index.ts", render("host-index", view)],
  ]);
}
