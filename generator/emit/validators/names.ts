import { oncePer } from "../../collections.js";
import type { Model } from "../../model/model.js";

/** Hands out identifiers, adding a number to one that is taken. */
export class Identifiers {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(taken: Iterable<string>) {
    this.taken = new Set(taken);
  }

  claim(wanted: string): string {
    let count = this.counts.get(wanted) ?? 1;
    let name = wanted;
    while (this.taken.has(name)) name = `${wanted}${++count}`;
    this.counts.set(wanted, count);
    this.taken.add(name);
    return name;
  }
}

export interface ValidatorNames {
  is: string;
  check: string;
  schema: string;
}

const allNames = oncePer((model: Model): ReadonlyMap<string, ValidatorNames> => {
  const types = model.types.map(({ name }) => name);
  const identifiers = new Identifiers(types);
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
