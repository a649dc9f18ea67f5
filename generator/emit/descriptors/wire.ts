import { type Model, type ModelOperation, type ModelSlot, typeName } from "../../model/model.js";
import type { Definitions, Json, Schema } from "../../schema/schema.js";
import { nodesOf, reachedNames } from "../../schema/walk.js";
import { literal } from "../code-text.js";
import { requiredOfClient, ownCapability, resultTypesOf } from "../../model/sides.js";
import { sectionLinks } from "../links.js";
import { validatorNames } from "../validators/names.js";
import { exportsModule } from "./module.js";

// Namespaces keep the spec's names apart from ours.
const shapeImports = [
  'import type * as Types from "./types/index.js";',
  'import * as Validators from "./validators/index.js";',
];

/** An object literal of plain `data`, then members that are `code` already. */
function objectOf(data: Record<string, Json | undefined>, code: Record<string, string | undefined>): string {
  const members = [
    ...Object.entries(data).map(([key, value]) => [
      key,
      value === undefined ? undefined : literal(value, "  "),
    ]),
    ...Object.entries(code),
  ];
  return `{\n${members.flatMap(([key, text]) => (text ? [`  ${key}: ${text},\n`] : [])).join("")}}`;
}

function checksOf(model: Model): (schema: Schema) => string {
  return (schema) => `Validators.${validatorNames(model, typeName(schema)).check}`;
}

/** Whether a request brings a server a path on its own disk in this slot. */
function namesServerPath({ carrier, consumer, schema }: ModelSlot, definitions: Definitions): boolean {
  if (consumer !== "server" || !(carrier.startsWith("params:") || carrier === "any-request")) return false;
  return [...reachedNames([schema], definitions)]
    .flatMap((name) => nodesOf(definitions.get(name) ?? {}))
    .some(({ format }) => format === "absolute-path");
}

export function slotsModule(model: Model): string {
  const [linkTo, checkOf] = [sectionLinks(model), checksOf(model)];
  const definitions = new Map(model.types.map(({ name, schema }) => [name, schema]));
  const guarded = model.slots.filter((slot) => namesServerPath(slot, definitions));
  const declaration = (slot: ModelSlot) => {
    const { name, carrier, path, blockTypes, extension, deprecated, schema } = slot;
    const legacyPath =
      carrier === "server-capabilities" && path[0] === "extensions"
        ? path.with(0, "experimental")
        : undefined;
    const value = objectOf(
      { carrier, path, legacyPath, blockTypes, extension, deprecated },
      { check: checkOf(schema), guard: guarded.includes(slot) ? "assertLocalRequest" : undefined },
    );
    const link = linkTo(slot.section);
    return {
      doc: [slot.doc, link && `@see ${link}`, deprecated && "@deprecated"],
      code: `const ${name}: Slot<Types.${typeName(schema)}> = ${value}`,
    };
  };
  const imports = [
    'import type { Slot } from "../runtime/descriptors.js";',
    ...(guarded.length > 0 ? ['import { assertLocalRequest } from "../runtime/local-request.js";'] : []),
    ...shapeImports,
  ];
  return exportsModule(model, imports, model.slots.map(declaration));
}

export function operationsModule(model: Model): string {
  const [linkTo, checkOf] = [sectionLinks(model), checksOf(model)];
  const slotNames = new Map(model.slots.map(({ id, name }) => [id, `Slots.${name}`]));
  const declaration = (operation: ModelOperation) => {
    const { name, kind, method, toolField, sender, receiver, setting, versions, extension, params, result } =
      operation;
    const value = objectOf(
      { kind, method, toolField, sender, receiver, setting, versions, extension },
      {
        capability: slotNames.get(operation.capability ?? ""),
        clientCapability: slotNames.get(requiredOfClient(model, operation)?.id ?? ""),
        params: checkOf(params),
        result: result && checkOf(result),
      },
    );
    const link = linkTo(operation.section);
    return {
      doc: [operation.doc, link && `@see ${link}`, operation.deprecated && "@deprecated"],
      code: `const ${name}: Operation<Types.${typeName(params)}, ${result ? `Types.${typeName(result)}` : "void"}> = ${value}`,
    };
  };
  const imports = [
    'import type { Operation } from "../runtime/descriptors.js";',
    ...(model.operations.some((operation) => operation.capability ?? requiredOfClient(model, operation))
      ? ['import * as Slots from "./slots.js";']
      : []),
    ...shapeImports,
  ];
  return exportsModule(model, imports, model.operations.map(declaration));
}

export function resultTypesModule(model: Model): string {
  const gate = ownCapability(model, "client");
  const declarations = resultTypesOf(model).map(({ name, resultType, methods, schema }) => {
    const value = objectOf(
      { resultType, methods },
      { capability: gate && `Slots.${gate.name}`, check: checksOf(model)(schema) },
    );
    return { code: `const ${name}: ResultType<Types.${typeName(schema)}> = ${value}` };
  });
  const imports = [
    'import type { ResultType } from "../runtime/descriptors.js";',
    ...(gate ? ['import * as Slots from "./slots.js";'] : []),
    ...shapeImports,
  ];
  return exportsModule(model, imports, declarations);
}

export function keysModule(model: Model): string {
  const keys = Object.fromEntries(model.slots.map(({ name, key }) => [name, key]));
  return exportsModule(
    model,
    [],
    [{ doc: ["The vendor key of each slot."], code: `const keys = ${literal(keys)} as const` }],
  );
}
