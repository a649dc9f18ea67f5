import type { Facts } from "../model/facts.js";
import type { Constant, Model } from "../model/model.js";
import { type Area, bothSides, type Change, type Pair } from "./change.js";
import { canonicalJson } from "./compare/fingerprint.js";
import { type Note, noted } from "./context.js";
import { match } from "./matching.js";
import { code, listed } from "../text/wording.js";
import { keywordOf } from "./prose/messages.js";

export const isModel = (facts: Facts): facts is Model => "format" in facts && facts.format === "extgen-model";

/** What the upstream document of a model says, without anything that supplements added or tightened. */
export function upstreamOf(facts: Facts): Facts {
  return isModel(facts) ? { ...facts, ...facts.upstream } : facts;
}

const breaksImports = { severity: "breaking", breaks: ["imports"] } as const;

/** Compares things that a package exports by name. `valueOf` completes "is now …". */
function diffNamed<T extends { name: string }>(
  area: Area,
  noun: string,
  lists: Pair<T[]>,
  valueOf: (item: T) => string,
): Change[] {
  const { pairs, rest } = match(lists, (item) => item.name, valueOf);
  const about = ({ name }: T, note: Note) => noted(area, name, note);
  return [
    ...pairs.flatMap(({ old, new: next }) => {
      if (old.name !== next.name) {
        return about(old, { kind: "renamed", phrase: `is now called ${code(next.name)}`, ...breaksImports });
      }
      const phrase = `is now ${valueOf(next)}, and was ${valueOf(old)}`;
      return valueOf(old) === valueOf(next)
        ? []
        : about(old, { kind: "changed", phrase, severity: "review" });
    }),
    ...rest.old.map((item) =>
      about(item, { kind: "removed", phrase: `is no longer ${noun}`, ...breaksImports }),
    ),
    ...rest.new.map((item) =>
      about(item, { kind: "added", phrase: `is now ${noun}: ${valueOf(item)}`, severity: "compatible" }),
    ),
  ];
}

/** Slots, operations and extensions come and go in other findings. Here only their exported names matter. */
function diffNames<T extends { name: string }>(area: Area, lists: Pair<T[]>, idOf: (item: T) => string) {
  return match(lists, idOf)
    .pairs.filter((pair) => pair.old.name !== pair.new.name)
    .map(({ old, new: next }) => {
      const phrase = `is now exported as ${code(next.name)}, and was ${code(old.name)}`;
      return noted(area, idOf(old), { kind: "renamed", phrase, ...breaksImports });
    });
}

/** What only models have: exported names, limits, constants, platform gaps and named rules. */
export function diffLinked(models: Pair<Model>): Change[] {
  const both = <K extends keyof Model>(key: K) => bothSides((side) => models[side][key]);
  const constant = ({ value }: Constant) => code(canonicalJson(value));
  return [
    ...diffNames("slot", both("slots"), (slot) => slot.id),
    ...diffNames("operation", both("operations"), (operation) => operation.id),
    ...diffNames("support", both("extensions"), (extension) => extension.section),
    ...diffNamed("constant", "a limit", both("limits"), constant),
    ...diffNamed("constant", "a constant", both("constants"), constant),
    ...diffNamed("support", "a platform gap", both("gaps"), ({ extension, platforms }) =>
      [code(extension), "on", listed(platforms.toSorted())].join(" "),
    ),
    ...diffNamed("rule", "a named rule", both("rules"), ({ level, actor = "everyone", extension }) =>
      [keywordOf(level), "for", actor, ...(extension ? ["in", code(extension)] : [])].join(" "),
    ),
  ];
}
