import { groupBy } from "../collections.js";
import { type Definitions, refTo } from "../schema/schema.js";
import { declaredKeys, schemasAt, shapesOf } from "../schema/shapes.js";
import { code, listed } from "../text/wording.js";
import { type Change, severities, victims } from "./change.js";
import { Comparer, comparisonOf } from "./compare/comparer.js";
import { fingerprint } from "./compare/fingerprint.js";

export interface TypeChange {
  type: string;
  change: Change;
}

/** More types than this with one and the same change are not searched for a base. */
const mostCandidates = 50;

/**
 * A type that narrows a field of its base has copies of the other fields, and no reference to the base. So it is
 * known by its shape: it has every field of the base, one of them differs, and its values are values of the base.
 */
function narrows(name: string, base: string, definitions: Definitions): boolean {
  const [[shape], [baseShape]] = [
    [...shapesOf([refTo(name)], definitions)],
    [...shapesOf([refTo(base)], definitions)],
  ];
  if (!shape || !baseShape) return false;
  const [keys, baseKeys] = [new Set(declaredKeys(shape)), declaredKeys(baseShape)];
  const differs = (key: string) =>
    String(schemasAt(shape, key)?.map(fingerprint)) !== String(schemasAt(baseShape, key)?.map(fingerprint));
  if (!baseKeys.every((key) => keys.has(key)) || !baseKeys.some(differs)) return false;
  const comparison = comparisonOf({ old: refTo(name), new: refTo(base) });
  return new Comparer({ old: definitions, new: definitions }).onlyIn("old", comparison) === "none";
}

function joined({ change }: TypeChange, heirs: readonly TypeChange[]): Change {
  if (heirs.length === 0) return change;
  const all = [change, ...heirs.map((heir) => heir.change)];
  return {
    ...change,
    severity: severities.find((severity) => all.some((one) => one.severity === severity)) ?? change.severity,
    breaks: victims.filter((victim) => all.some(({ breaks }) => breaks.includes(victim))),
    details: [...(change.details ?? []), `Inherited by ${listed(heirs.map(({ type }) => code(type)))}.`],
  };
}

/** The changes, with each one that a type only inherits told once, at its base. */
export function withoutInherited(changes: readonly TypeChange[], definitions: Definitions): Change[] {
  const alike = groupBy(changes, ({ type, change }) =>
    JSON.stringify([
      change.subject.slice(type.length),
      change.kind,
      change.message.split(". ")[0]?.replace(/\.$/, ""),
    ]),
  );
  const bases = new Map<TypeChange, TypeChange>();
  for (const group of [...alike.values()].filter(({ length }) => length > 1 && length <= mostCandidates)) {
    const basesOf = (heir: TypeChange) => group.filter((base) => narrows(heir.type, base.type, definitions));
    const candidates = new Map(group.map((heir) => [heir, basesOf(heir)]));
    for (const [heir, list] of candidates) {
      const root = list.find((base) => candidates.get(base)?.length === 0);
      if (root) bases.set(heir, root);
    }
  }
  const heirs = groupBy(bases.keys(), (heir) => bases.get(heir));
  return changes.filter((one) => !bases.has(one)).map((one) => joined(one, heirs.get(one) ?? []));
}
