import type { Model } from "../../model/model.js";
import { type Definitions, type Schema } from "../../schema/schema.js";
import { directReferences, nodesOf } from "../../schema/walk.js";
import { header } from "../code-text.js";
import { moduleText, type Statement } from "../module-text.js";
import { acceptsAnything } from "../validators/leaf-tests.js";
import { validatorNames } from "../validators/names.js";
import { loopHeads } from "../validators/recursion.js";
import { Program, Scope } from "../validators/scope.js";
import { ShapeWriter } from "./shapes.js";

/** Keeps the search, and the depth of a table, small. */
const maxTypesReached = 200;

const fitsShape = (node: Schema): boolean =>
  !node.prefixItems && !node["x-within"] && acceptsAnything(node.additionalProperties ?? {});

/** Tables have no loops, tuples, typed dictionaries or cross-field rules. */
function fitsTable(type: string, definitions: Definitions, loops: ReadonlySet<string>): boolean {
  const reached = new Set([type]);
  for (const name of reached) {
    const schema = definitions.get(name) ?? {};
    if (loops.has(name) || reached.size > maxTypesReached || !nodesOf(schema).every(fitsShape)) return false;
    for (const next of directReferences(schema)) reached.add(next);
  }
  return true;
}

/** A `checkT` for each of `types`: a table where one can state the type, and else its validator. */
export function checksFile(model: Model, types: readonly string[]): string {
  const program = new Program(model);
  const scope = new Scope(program, "");
  const writer = new ShapeWriter(scope);
  const loops = loopHeads(program.definitions);
  const checks = [...new Set(types)].map((type) => ({
    type,
    name: validatorNames(model, type).check,
    shape: fitsTable(type, program.definitions, loops) && writer.use(type),
  }));
  const tabled = checks.flatMap(({ type, name, shape }): Statement[] => {
    if (!shape) return [];
    const check = `${scope.runtime("Check")}<types.${type}>`;
    return [`export const ${name}: ${check} = /* @__PURE__ */ shapes.checkOf(${writer.codeOf(shape)});`];
  });
  const borrowed = checks.filter(({ shape }) => !shape).map(({ name }) => name);
  const imports = [
    'import * as shapes from "../../runtime/app-shapes.js";',
    ...scope.imports(),
    'import type * as types from "../types/index.js";\n',
  ];
  return moduleText([
    `${header(model)}\n`,
    ...(tabled.length > 0 ? [...imports, ...scope.helpers, ...tabled] : []),
    borrowed.length > 0 ? `export { ${borrowed.join(", ")} } from "../validators/index.js";` : "export {};",
  ]);
}
