import type { WriterFunction } from "ts-morph";
import type { Spec } from "../../spec/spec.js";
import { behaviourExports } from "../behaviour-exports.js";
import { header, specIdentifier } from "../code-text.js";
import type { Files } from "../files.js";
import type { Statement } from "../module-text.js";
import { render } from "../render.js";
import { exportedConstant, objectLiteral, specModule } from "../spec-module.js";
import { type Group, groupsOf } from "./groups.js";

function groupStatement({ name, doc, helpers, shorthand }: Group): Statement {
  const members = objectLiteral(helpers);
  const callable: WriterFunction = (writer) => {
    members(writer.write(`Object.assign(${shorthand}, `));
    writer.write(")");
  };
  return exportedConstant(name, doc, shorthand ? callable : members);
}

export function emitServer(specs: readonly Spec[]): Files {
  const models = specs.map(({ model }) => model);
  const index = render("server-index", {
    header: header(...models),
    specs: models.map((model) => ({ namespace: specIdentifier(model), folder: model.name })),
    behaviour: behaviourExports(specs, "sdk/server"),
  });
  return new Map([
    ["sdk/src/server/index.ts", index],
    ...models.map(
      (model) =>
        [`sdk/src/${model.name}/server.ts`, specModule(model, groupsOf(model).map(groupStatement))] as const,
    ),
  ]);
}
