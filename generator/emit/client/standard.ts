import type { Model, ModelOperation } from "../../model/model.js";
import { reachedNames } from "../../schema/walk.js";
import { header, literal } from "../code-text.js";
import { constantsModule } from "../descriptors/facts.js";
import { exportsModule } from "../descriptors/module.js";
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

export const isMember = ({ method }: ModelOperation): boolean => !handledElsewhere.test(method);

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

/** What MCP Apps itself gives an App's client. It is plain JSON. */
export interface StandardHalf {
  /** Its members of the whole client. A new method or context key in the spec is one. */
  members: Member[];
  files: Record<string, string>;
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
export async function emitStandard(standard: Model, inPackage: boolean): Promise<StandardHalf> {
  const model = forApps(standard);
  const operations = model.operations.filter(isMember);
  const members = namedMembers({ ...model, operations }).filter(({ reads }) => reads !== "host-capabilities");
  const wire = wireFiles(withShallowTypes(model), model.slots, operations, ["McpUiHostContext"]);
  const methods = model.operations
    .filter((operation) => !isMember(operation))
    .map(({ name, method }) => ({ code: `const ${name} = ${literal(method)}` }));
  const files: [path: string, text: string][] = [
    ["client.ts", clientFile(model, members)],
    ["methods.ts", exportsModule(model, [], methods)],
    ["constants.ts", constantsModule(model)],
    ...Object.entries(wire).map(([name, text]): [string, string] => [`client/${name}.ts`, text]),
    ...(await typeFiles(model, inPackage)),
  ];
  return { members, files: Object.fromEntries(files.map(([path, text]) => [`${folder}/${path}`, text])) };
}
