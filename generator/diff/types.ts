import type { NamedType } from "../model/facts.js";
import type { Schema } from "../schema/schema.js";
import { mapDeep } from "../schema/walk.js";
import { bothSides, type Change, type Pair, type Side, sides } from "./change.js";
import { type Context, isInferred, type Note, noted, severityOf } from "./context.js";
import { type Flow, typeFlows } from "./flows.js";
import { withoutInherited } from "./inherited.js";
import { match } from "./matching.js";
import { diffComments } from "./prose/comments.js";
import { asWorded, diffSchemas, forReview } from "./schema/findings.js";
import { restatedAnew } from "./unread.js";
import { code } from "../text/wording.js";

const bounds = [
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "pattern",
  "format",
];

const unbounded = (schema: Schema): Schema =>
  mapDeep(schema, (node) => ({
    ...Object.fromEntries(Object.entries(node).filter(([keyword]) => !bounds.includes(keyword))),
    ...(node.type === "integer" && { type: "number" }),
  }));

function diffType({ comparer }: Context, pair: Pair<NamedType>, flow: Flow): Change[] {
  const inferred = sides.some((side) => isInferred(pair[side], pair[side].schema));
  const compare = (schemas: Pair<Schema>) =>
    diffSchemas(comparer, { area: "type", name: pair.new.name, schemas, flow, inferred });
  const found = compare(bothSides((side) => pair[side].schema));
  if (!sides.some((side) => pair[side].origins?.constraints === "prose")) return found;
  // Sentences gave this type some of its bounds, so only what changes without any bounds is certain.
  const certain = new Set(
    compare(bothSides((side) => unbounded(pair[side].schema))).map(({ subject }) => subject),
  );
  return found.map((change) => (certain.has(change.subject) ? change : asWorded(change)));
}

const asUnsure = (change: Change): Change =>
  forReview(change, "The type is declared more than once, so another declaration may have been read.");

export function diffTypes(context: Context, renames: ReadonlyMap<string, string>): Change[] {
  const { facts, comparer } = context;
  const flowOf = typeFlows(facts, comparer.definitions);
  const unsure = restatedAnew(facts);
  const formerNames = new Map(Array.from(renames, ([old, next]) => [next, old]));
  const about = (type: NamedType, side: Side, note: Note, subject = type.name) =>
    context.locate(type, side)(noted("type", subject, note));
  const imports = ({ origin }: NamedType) => ({ severity: severityOf(origin), breaks: ["imports"] }) as const;

  const { pairs, rest } = match(
    bothSides((side) => facts[side].types),
    (type) => type.name,
  );
  const own = pairs.flatMap((pair) => {
    const { name } = pair.new;
    const found = diffType(context, pair, flowOf(name)).map((change) =>
      unsure.has(name) ? asUnsure(change) : change,
    );
    const changes = [...found, ...diffComments(pair, found)].map(context.locate(pair.new, "new"));
    return changes.map((change) => ({ type: name, change }));
  });
  const renamed = pairs.flatMap(({ new: type }) => {
    const former = formerNames.get(type.name);
    if (former === undefined) return [];
    const phrase = `is now called ${code(type.name)}, which changes nothing on the wire`;
    const names = { old: former, new: type.name };
    return about(type, "new", { kind: "renamed", names, phrase, ...imports(type) }, former);
  });
  return [
    ...renamed,
    ...withoutInherited(own, comparer.definitions.new),
    ...rest.old.map((type) => about(type, "old", { kind: "removed", phrase: "is gone", ...imports(type) })),
    ...rest.new.map((type) =>
      about(type, "new", { kind: "added", phrase: "is a new type", severity: "compatible" }),
    ),
  ];
}
