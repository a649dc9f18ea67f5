import type { NamedType } from "../model/facts.js";
import { bothSides, type Change, type Side, sides } from "./change.js";
import { type Context, isInferred, type Note, noted } from "./context.js";
import { typeFlows } from "./flows.js";
import { match } from "./matching.js";
import { diffComments } from "./prose/comments.js";
import { diffSchemas } from "./schema/findings.js";
import { code } from "../text/wording.js";

export function diffTypes(context: Context, renames: ReadonlyMap<string, string>): Change[] {
  const { facts, comparer } = context;
  const flowOf = typeFlows(facts, comparer.definitions);
  const formerNames = new Map(Array.from(renames, ([old, next]) => [next, old]));
  const about = (type: NamedType, side: Side, note: Note, subject = type.name) =>
    context.locate(type, side)(noted("type", subject, note));
  const imports = { severity: "breaking", breaks: ["imports"] } as const;

  const { pairs, rest } = match(
    bothSides((side) => facts[side].types),
    (type) => type.name,
  );
  const kept = pairs.flatMap((pair) => {
    const { name } = pair.new;
    const found = diffSchemas(comparer, {
      area: "type",
      name,
      schemas: bothSides((side) => pair[side].schema),
      flow: flowOf(name),
      inferred: sides.some((side) => isInferred(pair[side], pair[side].schema)),
    });
    const changes = [...found, ...diffComments(pair, found)].map(context.locate(pair.new, "new"));
    const former = formerNames.get(name);
    if (former === undefined) return changes;
    const phrase = `is now called ${code(name)}, which changes nothing on the wire`;
    return [
      about(
        pair.new,
        "new",
        { kind: "renamed", names: { old: former, new: name }, phrase, ...imports },
        former,
      ),
      ...changes,
    ];
  });
  return [
    ...kept,
    ...rest.old.map((type) => about(type, "old", { kind: "removed", phrase: "is gone", ...imports })),
    ...rest.new.map((type) =>
      about(type, "new", { kind: "added", phrase: "is a new type", severity: "compatible" }),
    ),
  ];
}
