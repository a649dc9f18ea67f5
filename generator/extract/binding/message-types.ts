import { distinct } from "../../collections.js";
import type { NamedType } from "../../model/facts.js";
import { refTo, type Schema } from "../../schema/schema.js";
import type { DeclaredTypes } from "./declared-types.js";
import { inferSchema, type Sample } from "./infer.js";
import { type Sketch, sketchOf } from "./loose-json.js";
import { phrases } from "./phrases.js";
import type { Half } from "./protocol.js";
import type { Sentence } from "./sentences.js";

export const halfSuffixes: Record<Half, RegExp> = {
  params: /(?:Params|Parameters|Arguments|Args|Request|Input|Notification)$/,
  result: /(?:Result|Response|Output)$/,
};

/** The declaration whose comment says that it is this half of the message. */
export function commentedType(sentences: readonly Sentence[], half: Half): string | undefined {
  return sentences.find(({ describes, words, text }) => {
    if (!describes || text.includes("_meta")) return false;
    const said = phrases.result.test(words) ? "result" : phrases.params.test(words) ? "params" : undefined;
    return said ? said === half : halfSuffixes[half].test(describes);
  })?.describes;
}

/** What is known of one half of a message or tool call that no comment names. */
export interface Wanted {
  half: Half;
  /** The words of the method or role, the telling one last. */
  words: readonly string[];
  sections: readonly string[];
  samples: readonly Sample[];
  /** Whether nothing else in those sections could claim a declaration. */
  alone: boolean;
}

/** A spec may keep its types apart from its methods. There only the whole name tells: `ListPinsResult` for `pins/list`. */
function namesakeAnywhere(half: Half, words: readonly string[], types: DeclaredTypes): NamedType | undefined {
  return types
    .namedAfter(words.slice(-2))
    .filter(({ name }) => halfSuffixes[half].test(name))
    .toSorted((a, b) => a.name.length - b.name.length)[0];
}

/** The free declaration nearby that is named after the message, or that its examples fit. */
export function likeliestType({ half, words, sections, samples, alone }: Wanted, types: DeclaredTypes) {
  const score = (type: NamedType): number => {
    const typeWords = types.wordsOf(type.name);
    const suffixed = halfSuffixes[half].test(type.name);
    const named = suffixed && typeWords.includes(words.at(-1) ?? "");
    const fits = samples.length > 0 && samples.every(({ sketch }) => types.fits(type, sketch));
    const opposite = halfSuffixes[half === "params" ? "result" : "params"].test(type.name);
    if (opposite || !(named || fits || (suffixed && alone && samples.length === 0))) return 0;
    const shared = words.filter((word) => typeWords.includes(word)).length;
    return 1 + shared + 2 * (Number(named) + Number(fits)) + Number(suffixed);
  };
  const bestLike = (sketch: Sketch) => {
    const nearby = (section: string) =>
      alone ? types.around(section) : types.like(section, sketch, words.at(-1));
    const candidates = distinct(distinct(sections).flatMap(nearby)).filter(({ name }) => types.isFree(name));
    const scored = candidates.map((type) => ({ type, score: score(type) })).filter((each) => each.score > 0);
    return scored.toSorted((a, b) => b.score - a.score)[0];
  };
  // Thousands may fit the examples, but none of those can outscore a good namesake.
  const namesake = bestLike(sketchOf({}));
  const shown = samples[0]?.sketch ?? sketchOf({});
  const mostUnnamed = words.length + 3;
  const best =
    (namesake && namesake.score > mostUnnamed ? namesake : bestLike(shown))?.type ??
    namesakeAnywhere(half, words, types);
  if (best) types.take(best.name);
  return best;
}

/** Under a heading that names a method, a type's suffix is enough. A notification has one half, so its only type needs none. */
export function typeUnderTitle(
  sections: readonly string[],
  half: Half,
  notification: boolean,
  types: DeclaredTypes,
): string | undefined {
  const free = sections.flatMap((section) => types.freeIn(section));
  const type = free.find(({ name }) => halfSuffixes[half].test(name) || (notification && free.length === 1));
  if (type) types.take(type.name);
  return type?.name;
}

export function halfSchema(
  name: string | undefined,
  samples: readonly Sample[],
  types: DeclaredTypes,
): Schema {
  if (name) return refTo(name);
  return samples.length > 0 ? inferSchema(samples, types) : { type: "object" };
}
