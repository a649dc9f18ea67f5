import { wordsOf } from "../../extract/binding/declared-types.js";
import { type Definitions, own, type Schema } from "../../schema/schema.js";
import { declaredKeys, requiredKeys, schemasAt, shapesOf } from "../../schema/shapes.js";
import { bothSides, otherSide, type Pair, type Side, sides } from "../change.js";
import { unusedKey } from "../compare/containers.js";
import { fingerprint } from "../compare/fingerprint.js";
import { pick, type Term } from "../compare/terms.js";
import { match } from "../matching.js";
import { code } from "../../text/wording.js";
import { type Arm, describeKeywords, type Part, shapeOf } from "./arms.js";
import { keyStep, type Place } from "./edit.js";
import type { Walker } from "./walker.js";

const never: Schema = { anyOf: [] };
const ownKeywords = ["type", "minItems", "maxItems", "minProperties", "x-within"] as const;

/** What is known of the union that two arms belong to. */
export interface Union {
  /** Whether the part comes from a type that both versions use here. */
  isInherited(part: Part): boolean;
  /** Whether some arm of that side has a field of this name. */
  allows(side: Side, key: string): boolean;
}

/**
 * The fields that changed only their name. Each is alone in its type and need among those that came
 * and went, and either stands where the other stood or shares a word with it.
 */
function renamedFields(shapes: Pair<Schema[]>): Pair<string>[] {
  const keys = bothSides((side) => declaredKeys(shapes[side]));
  const known = bothSides((side) => new Set([...keys[side], ...requiredKeys(shapes[side])]));
  const lone = bothSides((side) => {
    const required = new Set(requiredKeys(shapes[side]));
    return keys[side].flatMap((key, index) => {
      const schemas = known[otherSide(side)].has(key) ? undefined : schemasAt(shapes[side], key);
      return schemas
        ? [{ key, index, kind: [required.has(key), ...schemas.map(fingerprint).sort()].join() }]
        : [];
    });
  });
  return match(
    lone,
    () => undefined,
    ({ kind }) => kind,
  )
    .pairs.filter(
      ({ old, new: next }) =>
        old.index === next.index || wordsOf(old.key).some((word) => wordsOf(next.key).includes(word)),
    )
    .map((pair) => bothSides((side) => pair[side].key));
}

/** Names the new sibling that has a field of the same name as one that is gone. */
function movedHint(key: string, shape: Schema[], formerKeys: ReadonlySet<string>, definitions: Definitions) {
  const holds = (sibling: string) =>
    [...shapesOf(schemasAt(shape, sibling) ?? [], definitions)].some((inner) =>
      declaredKeys(inner).includes(key),
    );
  const holder = declaredKeys(shape).find((sibling) => !formerKeys.has(sibling) && holds(sibling));
  return holder && `It seems to have moved to ${code(holder + keyStep(key))}.`;
}

/** Lists the edits inside one object or array that both versions have. */
export function walkContainer(walker: Walker, pair: Pair<Arm>, at: Place, union: Union) {
  const { terms } = walker.comparer;
  const shapes = bothSides((side) => shapeOf(pair[side]));
  const whole = bothSides((side) => walker.termOf(side, shapes[side]));
  const having = (side: Side, condition: Term) => at.around[side](terms.all([whole[side], condition]));
  const inside = (step: string, holder: (inner: Term) => Term): Place => ({
    path: at.path + step,
    arms: at.arms,
    around: bothSides((side) => (inner) => having(side, holder(inner))),
  });

  const texts = bothSides((side) => describeKeywords(shapes[side]));
  if (texts.old !== texts.new) {
    const keywordsOf = (side: Side) =>
      terms.all(shapes[side].map((one) => terms.atom(pick(one, ownKeywords))));
    const suspects = bothSides((side) => having(side, terms.not(keywordsOf(otherSide(side)))));
    walker.add(at, { kind: "changed", phrase: `{verb} from ${texts.old} to ${texts.new}`, suspects });
  }

  if (pair.old.type === "array") {
    const tuple = Math.max(0, ...[...shapes.old, ...shapes.new].map((one) => one.prefixItems?.length ?? 0));
    for (let index = 0; index <= tuple; index++) {
      const holder = (inner: Term) => {
        const prefix = [...Array.from({ length: index }, () => terms.anything), inner];
        return terms.atom({ type: "array", minItems: index + 1 }, { prefix });
      };
      const items = bothSides((side) => schemasAt(shapes[side], index) ?? []);
      walker.walk(items, inside(index < tuple ? `[${index}]` : "[]", holder));
    }
    return;
  }

  const holding = (key: string, required: string[]) => (inner: Term) =>
    terms.atom({ type: "object", required }, { properties: new Map([[key, inner]]) });
  const required = bothSides((side) => new Set(requiredKeys(shapes[side])));
  const keysOf = (shape: Schema[]) => [...declaredKeys(shape), ...requiredKeys(shape)];
  const mentioned = bothSides((side) => new Set(keysOf(shapes[side])));
  const others = bothSides((side) => shapes[side].flatMap((one) => one.additionalProperties ?? []));
  const ownParts = [...pair.old.parts, ...pair.new.parts].filter((part) => !union.isInherited(part));

  const ownKeys = new Set(keysOf(ownParts.map((part) => part.schema)));
  const isOpen = sides.every((side) => others[side].length === 0);

  for (const names of isOpen ? renamedFields(shapes) : []) {
    if (!sides.every((side) => ownKeys.has(names[side]))) continue;
    const place = inside(keyStep(names.old), holding(names.old, [names.old]));
    const suspects = bothSides((side) => {
      const other = otherSide(side);
      ownKeys.delete(names[side]);
      walker.moreOpen.add(side);
      return required[other].has(names[other])
        ? having(side, holding(names[other], [])(terms.nothing))
        : terms.nothing;
    });
    const refused = terms.not(walker.termOf("old", schemasAt(shapes.old, names.old) ?? []));
    const phrase = `is now called ${code(names.new)}`;
    walker.add(place, {
      kind: "renamed",
      names,
      phrase,
      suspects,
      breaksImports: { suspects: place.around.new(refused) },
    });
  }

  for (const key of ownKeys) {
    const place = inside(keyStep(key), holding(key, [key]));
    const schemas = bothSides((side) => schemasAt(shapes[side], key) ?? [never]);
    const absent = (side: Side) => having(side, holding(key, [])(terms.nothing));
    if (mentioned.old.has(key) && mentioned.new.has(key)) {
      if (required.old.has(key) !== required.new.has(key)) {
        const [side, word] = required.new.has(key)
          ? (["old", "required"] as const)
          : (["new", "optional"] as const);
        walker.add(place, { kind: "changed", phrase: `becomes ${word}`, suspects: { [side]: absent(side) } });
      }
      walker.walk(schemas, place);
      continue;
    }

    const side = mentioned.new.has(key) ? "new" : "old";
    const lacking = otherSide(side);
    walker.moreOpen.add(lacking);
    if (shapes[side].some((one) => own(one.properties, key) === false)) {
      const phrase = `is ${side === "new" ? "now" : "no longer"} forbidden`;
      // A key that another alternative has comes and goes with it, and is reported there.
      if (!union.allows(side, key)) walker.add(place, { kind: "changed", phrase, atLeast: "review" });
      continue;
    }
    const refusedBy = (one: Side) =>
      place.around[otherSide(one)](terms.not(walker.termOf(one, schemas[one])));
    const isRecord = walker.termOf(lacking, others[lacking]) !== terms.anything;
    const suspects = isRecord ? bothSides((one) => [refusedBy(otherSide(one))]) : bothSides((): Term[] => []);
    if (required[side].has(key)) suspects[lacking].push(absent(lacking));
    const need = required[side].has(key) ? "required" : "optional";
    walker.add(place, {
      suspects: bothSides((one) => terms.any(suspects[one])),
      ...(side === "new"
        ? { kind: "added", phrase: `is a new ${need} field`, atLeast: "compatible" }
        : {
            kind: "removed",
            phrase: `is gone (it was ${need})`,
            hint: movedHint(key, shapes.new, mentioned.old, walker.comparer.definitions.new),
            breaksImports: { suspects: refusedBy("old") },
          }),
    });
  }

  const spare = unusedKey("key", (key) => mentioned.old.has(key) || mentioned.new.has(key));
  walker.walk(others, inside("[*]", holding(spare, [spare])));
}
