import type { Reporter } from "../../diagnostics/reporter.js";
import type { Doubt, Facts, NamedType } from "../../model/facts.js";
import { reachedNames } from "../../schema/walk.js";
import type { Outline } from "../outline.js";
import { addedFields } from "./added-fields.js";
import { directionsOfType } from "./direction.js";
import { discussedNames, discussionIn } from "./discussion.js";
import { bindErrors } from "./errors.js";
import { type Evidence, gatherEvidence } from "./evidence.js";
import { bindExamples } from "./example-bindings.js";
import { constrainFields } from "./field-constraints.js";
import { takeNamedTypes } from "./halves.js";
import { placeKeys } from "./key-places.js";
import { findMethods, namesLikeMethods } from "./methods.js";
import { operationsOf } from "./operations.js";
import { certainKeys, ownKeys } from "./own-keys.js";
import { directionsOf, isCoreKey, isCoreMethod } from "./protocol.js";
import { resultTypesOf } from "./result-types.js";
import { methodsInCode } from "./sample-code.js";
import type { Sentence } from "./sentences.js";
import { partiesOf } from "./slot-parties.js";
import { slotsAt } from "./slots.js";
import { strayNames } from "./stray-names.js";
import { toolRolesOf } from "./tool-roles.js";

type Bound = Pick<
  Facts,
  "identifier" | "types" | "slots" | "operations" | "errors" | "resultTypes" | "examples" | "doubts"
>;

/** The declarations, with a direction for those that travel only by the word of the prose. */
function withDirections(
  { slots, operations, resultTypes = [] }: Pick<Facts, "slots" | "operations" | "resultTypes">,
  { declared, types, sentencesNaming }: Evidence,
): NamedType[] {
  const carried = reachedNames(
    [
      ...[...slots, ...resultTypes].map(({ schema }) => schema),
      ...operations.flatMap(({ params, result = {} }) => [params, result]),
    ],
    types.definitions,
  );
  return declared.map((type) => {
    const directions = carried.has(type.name) ? [] : directionsOfType(type.name, sentencesNaming(type.name));
    return { ...type, ...(directions.length > 0 && { directions }) };
  });
}

/** Each name once, and none that the spec or MCP has after all. */
function unresolved(doubts: readonly Doubt[], known: ReadonlySet<string>): Doubt[] {
  const open = doubts.filter(({ name }) => !known.has(name) && !isCoreMethod(name) && !isCoreKey(name));
  return [...new Map(open.toReversed().map((doubt) => [doubt.name, doubt])).values()].reverse();
}

const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

/** Finds the methods, tool roles, keys and errors of a document, and ties its declarations and examples to them. */
export function bind(
  outline: Outline,
  declared: readonly NamedType[],
  sentences: readonly Sentence[],
  reporter: Reporter,
): Bound {
  const isDiscussion = discussionIn(outline);
  const isDesign = ({ section }: { section: string }) => !isDiscussion(section);
  const design = {
    ...outline,
    placed: outline.placed.filter(isDesign),
    sections: outline.sections.filter(({ id }) => !isDiscussion(id)),
  };
  const gathered = gatherEvidence(design, declared, sentences.filter(isDesign), reporter);
  const { methods, doubts } = findMethods(gathered, certainKeys(gathered));
  const evidence: Evidence = { ...gathered, isMethod: (name) => methods.has(name) };
  const { types, shown, identifier, hasApps } = evidence;
  takeNamedTypes(methods.values(), types);
  const resultTypes = resultTypesOf(evidence);

  const keys = ownKeys(evidence, new Set(methods.keys()));
  const keyed = slotsAt(placeKeys(keys, evidence), evidence);
  const fields = addedFields(evidence);
  const roles = toolRolesOf(keyed, shown, types);
  const { errors, operations } = bindErrors(
    evidence,
    operationsOf([...methods.values()], [...keyed.values(), ...fields], evidence),
  );

  const directions = directionsOf(operations, hasApps);
  const wire = {
    slots: [
      ...[...keyed].map(([place, slot]) => ({ ...slot, ...partiesOf(place, directions, hasApps) })),
      ...fields.map((slot) => ({ ...slot, ...partiesOf({ ...slot, mentions: [] }, directions, hasApps) })),
    ],
    operations: [...operations, ...roles.map(({ operation }) => operation)],
  };
  const directed = withDirections({ ...wire, resultTypes }, evidence);
  constrainFields([...directed, ...wire.slots], evidence.sentences, types.definitions);
  const known = new Set([
    ...methods.keys(),
    ...wire.slots.map(({ key }) => key),
    ...types.definitions.keys(),
  ]);
  const alike = namesLikeMethods(
    evidence,
    operations.flatMap(({ method, core }) => (core ? [] : [method])),
    [...certainKeys(evidence)],
  );
  const strays = strayNames(evidence, [
    ...operations.flatMap(({ method, core }) => (core ? [] : [method])),
    ...wire.slots.map(({ key }) => key),
  ]);
  return {
    identifier,
    types: directed,
    ...wire,
    errors: unlessEmpty(errors),
    resultTypes: unlessEmpty(resultTypes),
    examples: bindExamples(shown, { slots: keyed, operations, roles, types }),
    doubts: unlessEmpty(
      unresolved(
        [
          ...doubts,
          ...keys.doubts,
          ...discussedNames(outline),
          ...methodsInCode(design),
          ...alike,
          ...strays,
        ],
        known,
      ),
    ),
  };
}
