import { groupBy } from "../../collections.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import type { Facts, NamedType } from "../../model/facts.js";
import { Topics } from "../../model/topics.js";
import { type Definitions, own, refName } from "../../schema/schema.js";
import { nodesOf, reachedNames } from "../../schema/walk.js";
import { coreDefinitions } from "../../spec/core-schema.js";
import type { Outline } from "../outline.js";
import { DeclaredTypes } from "./declared-types.js";
import { directionsOfType } from "./direction.js";
import { bindExamples } from "./example-bindings.js";
import { constrainFields } from "./field-constraints.js";
import { FieldTables } from "./field-tables.js";
import { placeKeys, type Surroundings } from "./key-places.js";
import { keysMentionedIn, type MentionedKey } from "./mentioned-keys.js";
import { findMethods } from "./methods.js";
import { operationsOf, takeCommentedTypes } from "./operations.js";
import type { Sentence } from "./sentences.js";
import { keysShownIn } from "./shown-keys.js";
import { readShown } from "./shown-messages.js";
import { readSketches } from "./sketches.js";
import { partiesOf } from "./slot-parties.js";
import { slotsAt } from "./slots.js";
import { toolRolesOf } from "./tool-roles.js";
import { containerOf, directionsOf, namespaceOf, withoutMarker } from "./wire.js";

/** The keys that a declaration has in its `_meta`, as if a comment on their type had named them. */
function keysDeclaredIn(
  { name, schema, section, at }: NamedType,
  comment: Sentence | undefined,
): MentionedKey[] {
  const metas = nodesOf(schema).map((node) => own(node.properties, "_meta") || {});
  return metas.flatMap((meta) =>
    Object.entries(meta.properties ?? {}).flatMap(([key, value]): MentionedKey[] => {
      if (!value || !containerOf("_meta", key)) return [];
      const describes = value.$ref && refName(value.$ref);
      const sentence = { text: name, words: "", spans: [], ...comment, section, at, describes };
      return [{ key, container: "meta", holder: "_meta", below: [], span: key, sentence }];
    }),
  );
}

/** The declarations, with a direction for those that travel only by the word of the prose. */
function withDirections(
  declared: readonly NamedType[],
  { slots, operations }: Pick<Facts, "slots" | "operations">,
  sentences: readonly Sentence[],
  definitions: Definitions,
): NamedType[] {
  const carried = reachedNames(
    [
      ...slots.map(({ schema }) => schema),
      ...operations.flatMap(({ params, result = {} }) => [params, result]),
    ],
    definitions,
  );
  const naming = groupBy(
    sentences.flatMap((sentence) => sentence.spans.map((span) => ({ span, sentence }))),
    ({ span }) => span,
  );
  return declared.map((type) => {
    const about = carried.has(type.name) ? [] : (naming.get(type.name) ?? []);
    const directions = directionsOfType(
      type.name,
      about.map(({ sentence }) => sentence),
    );
    return { ...type, ...(directions.length > 0 && { directions }) };
  });
}

/** Finds the methods, tool roles and keys of a document, and ties its declarations and examples to them. */
export function bind(
  outline: Outline,
  declared: readonly NamedType[],
  sentences: readonly Sentence[],
  reporter: Reporter,
): Pick<Facts, "types" | "slots" | "operations" | "examples"> {
  const topics = new Topics(outline.sections);
  const definitions = new Map([
    ...coreDefinitions(),
    ...declared.map(({ name, schema }) => [name, schema] as const),
  ]);
  const types = new DeclaredTypes(declared, definitions, topics);
  const tables = new FieldTables(outline, definitions, reporter);
  const shown = readShown(outline, reporter);

  const shownMethods = new Set(shown.map(({ message }) => message?.method));
  const shownKeys = shown.flatMap((example) => keysShownIn(example, (name) => shownMethods.has(name)));
  const comments = new Map(sentences.map((sentence) => [sentence.describes, sentence]));
  const mentions = [
    ...sentences.flatMap(keysMentionedIn),
    ...declared.flatMap((type) => keysDeclaredIn(type, comments.get(type.name))),
  ];
  const certainKeys = new Set(
    [...shownKeys, ...mentions.filter(({ holder }) => holder)].map(({ key }) => key),
  );
  const methods = findMethods(shown, sentences, declared, readSketches(outline, definitions), certainKeys);
  takeCommentedTypes(methods.values(), types);

  // A bare `a/b` may be a path or a package. It is a key when its vendor has others, or the sentence says so.
  const vendors = new Set([...certainKeys, ...methods.keys()].map(withoutMarker).map(namespaceOf));
  const keyMentions = mentions.filter(
    ({ key, holder, container }) =>
      holder || ((certainKeys.has(key) || !methods.has(key)) && (container ?? vendors.has(namespaceOf(key)))),
  );
  const bySection = groupBy(sentences, ({ section }) => section);
  const around: Surroundings = {
    topics,
    tables,
    sentencesIn: (section) => bySection.get(section) ?? [],
    isMethod: (name) => methods.has(name),
  };
  const slots = slotsAt(placeKeys(shownKeys, keyMentions, around), types, around);
  const roles = toolRolesOf(slots, shown, types);
  const operations = operationsOf([...methods.values()], [...slots.values()], types, around);

  const directions = directionsOf(operations);
  const wire = {
    slots: [...slots].map(([place, slot]) => ({ ...slot, ...partiesOf(place, directions) })),
    operations: [...operations, ...roles.map(({ operation }) => operation)],
  };
  const directed = withDirections(declared, wire, sentences, definitions);
  constrainFields([...directed, ...wire.slots], sentences, definitions);
  return { types: directed, ...wire, examples: bindExamples(shown, { slots, operations, roles, types }) };
}
