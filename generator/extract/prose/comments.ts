import { groupBy } from "../../collections.js";
import type { Comment } from "../../model/facts.js";
import type { Schema } from "../../schema/schema.js";
import { mapChildren } from "../../schema/walk.js";
import { fingerprintOf, tokensOf } from "./words.js";

/** The text of each comment in a type, by the names of the fields that lead to it. */
function commentTexts(schema: Schema): { path: string[]; text: string }[] {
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

export const commentsOf = (schema: Schema): Comment[] =>
  commentTexts(schema).map(({ path, text }) => ({ path, fingerprint: fingerprintOf(tokensOf(text)), text }));
