import { camelCase } from "change-case";
import type { Model } from "../../model/model.js";
import type { Spec } from "../../spec/spec.js";
import { behaviourExports } from "../behaviour-exports.js";
import { docComment, header, isIdentifier } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { groupsOf, type Helper } from "./groups.js";

const namespaces = {
  operations: "./operations.js",
  slots: "./slots.js",
  validators: "./validators/index.js",
};

function importsOf(helpers: readonly Helper[]): { names: string; from: string }[] {
  const modules = [...new Set(helpers.map(({ maker }) => maker[0]))].sort();
  const makers = modules.map((module) => {
    const names = new Set(helpers.flatMap(({ maker }) => (maker[0] === module ? [maker[1]] : [])));
    return { names: `{ ${[...names].sort().join(", ")} }`, from: `../runtime/${module}.js` };
  });
  const used = Object.entries(namespaces).filter(([name]) =>
    helpers.some(({ args }) => args.some((arg) => arg.startsWith(`${name}.`))),
  );
  return [...makers, ...used.map(([name, from]) => ({ names: `* as ${name}`, from }))];
}

function helperView({ name, maker, args, about }: Helper) {
  const long = args.length > 1;
  return {
    name,
    doc: docComment([about.doc, `\`${about.id}\``, about.deprecated && "@deprecated"], "  "),
    call: `${maker[1]}(${long ? `\n${args.map((arg) => `    ${arg},\n`).join("")}  ` : args.join("")})`,
  };
}

function helpersOf(model: Model): string {
  const groups = groupsOf(model);
  return render("server-helpers", {
    header: header(model),
    imports: importsOf(groups.flatMap(({ helpers }) => helpers)),
    groups: groups.map((group) => ({ ...group, helpers: group.helpers.map(helperView) })),
  });
}

function namespaceOf({ name }: Model): string {
  const camel = camelCase(name);
  return isIdentifier(camel) ? camel : `_${camel}`;
}

export function emitServer(specs: readonly Spec[]): Files {
  const models = specs.map(({ model }) => model);
  const index = render("server-index", {
    header: header(...models),
    specs: models.map((model) => ({ namespace: namespaceOf(model), folder: model.name })),
    behaviour: behaviourExports(specs, "sdk/server"),
  });
  return new Map([
    ["sdk/src/server/index.ts", index],
    ...models.map((model) => [`sdk/src/${model.name}/server.ts`, helpersOf(model)] as const),
  ]);
}
