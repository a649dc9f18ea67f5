import { refName, type Schema } from "../schema/schema.js";
import { unitPattern } from "../text/quantities.js";
import { type Constraint, constrainItems, constrainValues } from "./constrain.js";
import { leavesOf, type Lookup } from "./shapes.js";

const figure = String.raw`(-?\d{1,15}(?:\.\d{1,15})?)`;
const lower = "at least|no (?:fewer|less) than|(?:a )?minimum(?: of| is)?|greater than or equal to";
const upper =
  "at most|up to|no (?:more|longer|greater) than|(?:a )?maximum(?: of| is)?|must not exceed|less than or equal to";

/** Each captures the least and then the most. */
const ranges = [
  `between ${figure} and ${figure}`,
  `(?:from |in the range (?:of )?)?${figure}(?: to | through |–)${figure}`,
  `(?:${lower}) ${figure} and (?:${upper}) ${figure}`,
  `(?:${lower}) ${figure}()`,
  `()(?:${upper}) ${figure}`,
].map((range) => new RegExp(String.raw`^(.*?)(?<![\w.-]|\d[,:])${range}((?: [a-z-]+){0,3})$`, "i"));

/** What may stand before a bound that is said of the value, and not of what someone does with it. */
const lead =
  /^(?:|each(?: \w+)?|(?:(?:it|each(?: \w+)?) )?(?:must (?:be|have|contain|hold)|is|has|contains|holds)|(?:[\w-]+ ){0,3}(?:integer|number|string|list|array|value)s?(?: of| with)?)$/i;
/** A bare name will do before a range: "Rating between 1 and 5". */
const name = /^(?:[\w-]+ ){0,2}[\w-]+(?<!ed|s|\bnot|\bnever|\boutside)$/i;
const notBinding =
  /\b(?:if|when|unless|otherwise|except|or(?! equal)|should|may|can|e\.g|example|such|usually|typically|often|recommended|ideally|exclusive|excluding|ignoring|not counting|clamp\w*|truncat\w*|default\w*|means|per|total|shown?|shows|display\w*)\b/i;
/** A unit on one figure may hold for the sentence's others: "at least 1 second, at most 5". */
const figureInUnit = new RegExp(String.raw`\d ?\(?(?:${unitPattern})(?!\w)`, "i");
/** Units are too many to list, so these are the nouns known to count the items of any list. */
const itemNoun =
  /^(?:entry|entries|(?:item|element|member|value|string|number|integer|object|id|name|key|tag|label|option|choice|file|path|ur[il]|result)s?)$/i;

function keywords(least: string, most: string, names: readonly [string, string]): Schema {
  return { ...(least && { [names[0]]: Number(least) }), ...(most && { [names[1]]: Number(most) }) };
}

/** What one sentence is read with. */
interface Reading {
  lookup: Lookup;
  /** Whether a noun after a figure counts the list's items, and is no unit that measures them. */
  countsItems(noun: string): boolean;
  hasUnit: boolean;
}

/** `counted` is the words after the figure. A figure in a unit bounds nothing, since the value's own unit is unknown. */
function constraintOf(least: string, most: string, counted: string[], reading: Reading): Constraint {
  const noun = counted.at(-1);
  const isCount = [least, most].every((bound) => /^\d*$/.test(bound));
  const list = isCount ? { array: keywords(least, most, ["minItems", "maxItems"]) } : {};
  if (noun === undefined) return { number: keywords(least, most, ["minimum", "maximum"]), ...list };
  if (/^(?:unicode )?char(?:acter)?s?$/i.test(counted.join(" ")))
    return isCount ? { string: keywords(least, most, ["minLength", "maxLength"]) } : {};
  // "At most 2 hidden items" bounds only some of them.
  const isOfAll = counted.length === 1 || (counted.length === 2 && !most);
  return isOfAll && reading.countsItems(noun) ? list : {};
}

const isNumeric = (schema: Schema, lookup: Lookup): boolean =>
  leavesOf(schema, lookup).some(({ type }) => type === "number" || type === "integer");

function applyClause(schema: Schema, clause: string, reading: Reading): Schema {
  const { lookup } = reading;
  const [, start = "", least = "", most = "", after = ""] =
    ranges.map((range) => range.exec(clause)).find(Boolean) ?? [];
  const before = start.trim();
  if (!(least || most) || (least && most && Number(least) > Number(most))) return schema;
  if (!lead.test(before) && !(least && most && name.test(before))) return schema;
  const counted = after.split(" ").filter((word) => !/^(?:|long|inclusive)$/i.test(word));
  const { array, ...stated } = constraintOf(least, most, counted, reading);
  const scalars = reading.hasUnit ? { string: stated.string } : stated;
  if (/^each\b|\b(?:integers|numbers|strings)\b/i.test(before))
    return constrainItems(schema, scalars, lookup);
  const lists = leavesOf(schema, lookup).filter(({ type }) => type === "array");
  if (lists.length === 0) return constrainValues(schema, scalars, lookup);
  // On a list of numbers, a bare figure may count them or bound them.
  const ofNumbers = lists.some(({ items = {} }) => isNumeric(items, lookup));
  return array && !(ofNumbers && stated.number) ? constrainValues(schema, { array }, lookup) : schema;
}

const singular = (noun: string): string => noun.toLowerCase().replace(/s$/, "");

/** What the items of a list are called: by the name of their type, and by the opening of its comment. */
function namesOfItems(schema: Schema, opening: string, lookup: Lookup): string[] {
  const items = leavesOf(schema, lookup).flatMap((leaf) => leaf.items ?? []);
  // "Seconds to wait" names what numbers measure.
  if (items.some((item) => isNumeric(item, lookup))) return [];
  const typeNames = items.flatMap(({ $ref }) => ($ref && /[A-Z][a-z]+$/.exec(refName($ref))?.[0]) || []);
  const subject = /^(?:(?:an?|the) )?(?:(?:list|array|set) of )?([a-z]+)/i.exec(opening.trim())?.[1];
  return [...typeNames, ...(subject ? [subject] : [])].map(singular);
}

const longestClause = 200;

/** `schema` with the bounds that the sentences of a comment put on its value, length or count. */
export function applyBounds(schema: Schema, sentences: readonly string[], lookup: Lookup): Schema {
  const countsItems = (noun: string) =>
    itemNoun.test(noun) || namesOfItems(schema, sentences[0] ?? "", lookup).includes(singular(noun));
  let bounded = schema;
  for (const sentence of sentences) {
    if (!/\d/.test(sentence) || notBinding.test(sentence)) continue;
    const reading = { lookup, countsItems, hasUnit: figureInUnit.test(sentence) };
    // A mark between digits, as in "1,5" or "1:30", ends no clause.
    const clauses = sentence.replace(/(?<=\d),(?=\d{3}\b)/g, "").split(/(?<!\d)[,:]|[,:](?!\d)|[()]| [-–—] /);
    for (const clause of clauses) {
      if (clause.length <= longestClause) bounded = applyClause(bounded, clause.trim(), reading);
    }
  }
  return bounded;
}
