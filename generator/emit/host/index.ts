import type { Spec } from "../../spec/spec.js";
import { behaviourExports } from "../behaviour-exports.js";
import { header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { namesOf, stubView } from "./stub-view.js";

export function emitHost(specs: readonly Spec[]): Files {
  const models = specs.map(({ model }) => model);
  const files: Files = new Map(
    models.map((model) => [`host/src/${model.name}/stub.ts`, render("host-stub", stubView(model))]),
  );
  const modules = [...models.map(({ name }) => `./${name}/stub.js`), ...behaviourExports(specs, "host")];
  files.set(
    "host/src/specs.ts",
    render("host-specs", { header: header(...models), specs: models.map(namesOf) }),
  );
  files.set("host/src/index.ts", render("host-index", { header: header(...models), modules }));
  return files;
}
