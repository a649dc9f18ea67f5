import type { Model, ModelOperation } from "../../model/model.js";
import { reachedNames } from "../../schema/walk.js";
import { header, literal } from "../code-text.js";
import { constantsModule } from "../descriptors/facts.js";
import { exportsModule } from "../descriptors/module.js";
import type { Files } from "../files.js";
import { emitTypes } from "../types/index.js";
import { appPart, type Member } from "./members.js";
import { withShallowTypes } from "./shallow.js";
import { clientFile, namedMembers } from "./spec-client.js";
import { wireFiles } from "./wire.js";

/** Not the spec's own folder, which a package may lack, or have for a user's spec of the same name. */
const folder = "sdk/src/app-standard";

/** What `app-runtime` sends or receives by itself, and what passes between a host's own frames. */
const handledElsewhere =
  /^ui\/(?:initialize|resource-teardown|notifications\/(?:initialized|host-context-changed|sandbox-.*|tool-(?:input|input-partial|result|cancelled)))$/;

const isMember = ({ method }: ModelOperation) => !handledElsewhere.test(method);

/** As much of MCP Apps as an App takes part in. Each capability of a host is a feature. */
function forApps(model: Model): Model {
  const { operations, slots } = appPart(model);
  const hostSlots = slots.filter(({ carrier }) => carrier.startsWith("host-"));
  const roots = [
    ...operations.flatMap(({ params, result }) => (result ? [params, result] : [params])),
    ...hostSlots.map(({ schema }) => schema),
  ];
  const reached = reachedNames(roots, new Map(model.types.map(({ name, schema }) => [name, schema])));
  return {
    ...model,
    operations,
    slots: hostSlots,
    types: model.types.filter(({ name }) => reached.has(name)),
    extensions: [],
    gaps: [],
  };
}

/** The members that MCP Apps gives the whole client. A new method or context key in its spec is one. */
export function standardMembers(standard: Model): Member[] {
  const model = forApps(standard);
  const operations = model.operations.filter(isMember);
  return namedMembers({ ...model, operations }).filter(({ reads }) => reads !== "host-capabilities");
}

async function typeFiles(model: Model, inPackage: boolean): Promise<[string, string][]> {
  if (inPackage)
    return [
      ["types/index.ts", `${header(model)}\nexport type * from "../../${model.name}/types/index.js";\n`],
    ];
  const files = await emitTypes([{ model, config: { formatVersion: 1 } }]);
  return [...files].map(([path, text]) => [path.slice(`sdk/src/${model.name}/`.length), text]);
}

/** The generated half of `app-runtime`. `inPackage` tells that the package has the spec's own folder too. */
export async function emitStandard(standard: Model, inPackage: boolean): Promise<Files> {
  const model = forApps(standard);
  const wire = wireFiles(withShallowTypes(model), model.slots, model.operations.filter(isMember), [
    "McpUiHostContext",
  ]);
  const methods = model.operations
    .filter((operation) => !isMember(operation))
    .map(({ name, method }) => ({ code: `const ${name} = ${literal(method)}` }));
  const files = [
    ["client.ts", clientFile(model, standardMembers(standard))],
    ["methods.ts", exportsModule(model, [], methods)],
    ["constants.ts", constantsModule(model)],
    ...Object.entries(wire).map(([name, text]) => [`client/${name}.ts`, text]),
    ...(await typeFiles(model, inPackage)),
  ];
  return new Map(files.map(([path, text = ""]) => [`${folder}/${path}`, text]));
}
