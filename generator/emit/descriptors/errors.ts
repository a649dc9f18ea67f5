import { sentenceCase } from "change-case";
import { type ClassDeclarationStructure, StructureKind } from "ts-morph";
import type { ErrorCode } from "../../model/facts.js";
import { type Model, typeName } from "../../model/model.js";
import { specModule } from "../spec-module.js";
import { validatorNames } from "../validators/names.js";

export const errorClassName = ({ name }: ErrorCode): string => `${name}Error`;

function errorClass(model: Model, error: ErrorCode): ClassDeclarationStructure {
  const name = errorClassName(error);
  const data = error.data && typeName(error.data);
  const dataType = data ? `Types.${data}` : "unknown";
  const constant = (property: string, initializer: string) => ({
    name: property,
    initializer,
    isStatic: true,
    isReadonly: true,
  });
  return {
    kind: StructureKind.Class,
    name,
    isExported: true,
    docs: [`The JSON-RPC error ${error.code}.`],
    extends: `rpc.RpcError<${error.code}, ${dataType}>`,
    properties: [
      constant("code", String(error.code)),
      ...(data ? [constant("checkData", `Validators.${validatorNames(model, data).check}`)] : []),
      { name: "name", initializer: JSON.stringify(name), isReadonly: true, hasOverrideKeyword: true },
    ],
    ctors: [
      {
        parameters: [
          { name: "message", initializer: JSON.stringify(sentenceCase(error.name)) },
          { name: "data", type: dataType, hasQuestionToken: true },
          { name: "options", type: "ErrorOptions", hasQuestionToken: true },
        ],
        statements: [`super(${name}, message, data, options);`],
      },
    ],
  };
}

/** A class for each error code of the spec. */
export function errorsModule(model: Model): string {
  return specModule(
    model,
    (model.errors ?? []).map((error) => errorClass(model, error)),
  );
}
