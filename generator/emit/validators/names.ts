import { oncePer } from "../../collections.js";
import type { Model } from "../../model/model.js";
import { UniqueNames } from "../../unique-names.js";

export interface ValidatorNames {
  is: string;
  check: string;
  schema: string;
}

const allNames = oncePer((model: Model): ReadonlyMap<string, ValidatorNames> => {
  const types = model.types.map(({ name }) => name);
  const identifiers = new UniqueNames(types);
  // Other generated code imports the checks, so they choose first.
  const checks = types.map((type) => [type, identifiers.claim(`check${type}`)] as const);
  return new Map(
    checks.map(([type, check]) => [
      type,
      { check, is: identifiers.claim(`is${type}`), schema: identifiers.claim(`${type}Schema`) },
    ]),
  );
});

/** What a type's validators are exported as: `isT`, `checkT` and `TSchema`, unless a type has that name. */
export function validatorNames(model: Model, type: string): ValidatorNames {
  const names = allNames(model).get(type);
  if (!names) throw new Error(`The model has no type ${type}.`);
  return names;
}
