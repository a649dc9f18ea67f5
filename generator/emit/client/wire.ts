import { type Model, type ModelOperation, type ModelSlot, typeName } from "../../model/model.js";
import type { Schema } from "../../schema/schema.js";
import { literal } from "../code-text.js";
import { exportsModule } from "../descriptors/module.js";
import { validatorNames } from "../validators/names.js";
import { checksFile } from "./checks.js";
import { objectText } from "./shapes.js";

const importsOf = (type: string): string[] => [
  `import type { ${type} } from "../../runtime/descriptors.js";`,
  'import type * as Types from "../types/index.js";',
  'import * as Checks from "./checks.js";',
];

/** The descriptors that a client uses, by file name. They differ from the public ones in their checks, which are smaller. */
export function wireFiles(
  model: Model,
  slots: readonly ModelSlot[],
  operations: readonly ModelOperation[],
  moreTypes: readonly string[],
): Record<string, string> {
  const checked: string[] = [];
  function checkOf(schema: Schema): string {
    checked.push(typeName(schema));
    return `Checks.${validatorNames(model, typeName(schema)).check}`;
  }
  const gates = new Map(
    slots
      .filter((slot) => slot.carrier === "host-capabilities")
      .map((slot) => [slot.id, `Slots.${slot.name}`]),
  );

  const slotExports = slots.map(({ name, path, blockTypes, schema }) => {
    const value = objectText({
      path: literal(path),
      blockTypes: blockTypes && literal(blockTypes),
      check: checkOf(schema),
    });
    return { code: `const ${name}: SlotPlace<Types.${typeName(schema)}> = ${value}` };
  });
  const operationExports = operations.map(({ name, method, toolField, capability = "", params, result }) => {
    const value = objectText({
      method: literal(method),
      toolField: toolField && literal(toolField),
      capability: gates.get(capability),
      params: checkOf(params),
      result: result && checkOf(result),
    });
    const resultType = result ? `Types.${typeName(result)}` : "void";
    return { code: `const ${name}: AppOperation<Types.${typeName(params)}, ${resultType}> = ${value}` };
  });
  const gated = operations.some(({ capability = "" }) => gates.has(capability));
  const operationImports = [
    ...importsOf("AppOperation"),
    ...(gated ? ['import * as Slots from "./slots.js";'] : []),
  ];
  return {
    slots: exportsModule(model, importsOf("SlotPlace"), slotExports),
    operations: exportsModule(model, operationImports, operationExports),
    checks: checksFile(model, [...checked, ...moreTypes]),
  };
}
