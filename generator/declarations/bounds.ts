import type { Schema } from "../schema/schema.js";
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
].map((range) => new RegExp(String.raw`^(.*?)(?<![\w.-])${range}((?: [a-z-]+){0,3})$`, "i"));

/** What may stand before a bound that is said of the value, and not of what someone does with it. */
const lead =
  /^(?:|each(?: \w+)?|(?:(?:it|each(?: \w+)?) )?(?:must (?:be|have|contain|hold)|is|has|contains|holds)|(?:[\w-]+ ){0,3}(?:integer|number|string|list|array|value)s?(?: of| with)?)$/i;
/** A bare name will do before a range: "Rating between 1 and 5". */
const name = /^(?:[\w-]+ ){0,2}[\w-]+(?<!ed|s|\bnot|\bnever|\boutside)$/i;
const notBinding =
  /\b(?:if|when|unless|otherwise|except|or(?! equal)|should|may|can|e\.g|example|such|usually|typically|often|recommended|ideally|exclusive|clamp\w*|truncat\w*|default\w*|means|per|total|shown?|shows|display\w*)\b/i;
const unit =
  /^(?:[kmg]i?b|(?:kilo|mega)?bytes?|(?:milli)?seconds?|ms|minutes?|hours?|days?|pixels?|px|times|words?|lines?|levels?|digits?)$/i;

function keywords(least: string, most: string, names: readonly [string, string]): Schema {
  return { ...(least && { [names[0]]: Number(least) }), ...(most && { [names[1]]: Number(most) }) };
}

/** `counted` is the noun after the figure. A figure in a unit bounds nothing, since the value's own unit is unknown. */
function constraintOf(least: string, most: string, counted: string[]): Constraint {
  const noun = counted.at(-1);
  const isCount = [least, most].every((bound) => /^\d*$/.test(bound));
  const list = isCount ? { array: keywords(least, most, ["minItems", "maxItems"]) } : {};
  if (noun === undefined) return { number: keywords(least, most, ["minimum", "maximum"]), ...list };
  if (/^(?:characters?|chars?)$/i.test(noun))
    return isCount ? { string: keywords(least, most, ["minLength", "maxLength"]) } : {};
  const isNoun = counted.length <= 2 && (noun.endsWith("s") || (least || most) === "1");
  return isNoun && !counted.some((word) => unit.test(word)) ? list : {};
}

function applyClause(schema: Schema, clause: string, lookup: Lookup): Schema {
  const [, start = "", least = "", most = "", after = ""] =
    ranges.map((range) => range.exec(clause)).find(Boolean) ?? [];
  const before = start.trim();
  if (!(least || most) || (least && most && Number(least) > Number(most))) return schema;
  if (!lead.test(before) && !(least && most && name.test(before))) return schema;
  const counted = after.split(" ").filter((word) => !/^(?:|long|inclusive)$/i.test(word));
  const { array, ...scalars } = constraintOf(least, most, counted);
  if (/^each\b|\b(?:integers|numbers|strings)\b/i.test(before))
    return constrainItems(schema, scalars, lookup);
  const lists = leavesOf(schema, lookup).filter(({ type }) => type === "array");
  if (lists.length === 0) return constrainValues(schema, scalars, lookup);
  // On a list of numbers, a bare figure may count them or bound them.
  const ofNumbers = lists.some(({ items = {} }) =>
    leavesOf(items, lookup).some(({ type }) => type === "number" || type === "integer"),
  );
  return array && !(ofNumbers && scalars.number) ? constrainValues(schema, { array }, lookup) : schema;
}

const longestClause = 200;

/** `schema` with the bounds that one sentence puts on its value, length or count. */
export function applyBounds(schema: Schema, sentence: string, lookup: Lookup): Schema {
  if (!/\d/.test(sentence) || notBinding.test(sentence)) return schema;
  return sentence
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .split(/[,:()]| [-–—] /)
    .filter(({ length }) => length <= longestClause)
    .reduce((sofar, clause) => applyClause(sofar, clause.trim(), lookup), schema);
}
