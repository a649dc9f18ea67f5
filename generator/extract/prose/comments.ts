import { groupBy } from "../../collections.js";
import type { Comment } from "../../model/facts.js";
import type { Schema } from "../../schema/schema.js";
import { mapChildren } from "../../schema/walk.js";
import { termsOf } from "./terms.js";

/** The schema holds these, however they are put. */
const constraint = /\b(?:non-?|(?:must |may |can ?)?not (?:be )?)(?:blank|empty)\b/gi;

/** The text of each comment in a type, by the names of the fields that lead to it. */
export function commentTexts(schema: Schema): { path: string[]; text: string }[] {
  const found: { path: string[]; text: string }[] = [];
  const visit = ({ description, properties = {}, ...rest }: Schema, path: string[]): Schema => {
    if (description) found.push({ path, text: description.replace(/\s+/g, " ") });
    for (const [key, child] of Object.entries(properties)) if (child) visit(child, [...path, key]);
    return mapChildren(rest, (child) => visit(child, path));
  };
  visit(schema, []);
  return Array.from(groupBy(found, ({ path }) => JSON.stringify(path)).values(), (arms) => ({
    path: arms[0]?.path ?? [],
    text: [...new Set(arms.map(({ text }) => text))].sort().join(" "),
  }));
}

/** What a type's comments say, in a form that an extract may store. */
export const commentsOf = (schema: Schema): Comment[] =>
  commentTexts(schema).map(({ path, text }) => ({
    path,
    terms: termsOf({ words: text.replace(/https?:\/\/\S+|`/g, "").replace(constraint, ""), spans: [] }),
  }));
