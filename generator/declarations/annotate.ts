import type { Schema } from "../schema/schema.js";
import { applyPhrases } from "./phrases.js";
import type { Lookup } from "./shapes.js";
import { applyTag, tagNames, tagsLike } from "./tags.js";

const tagStart = new RegExp(`^(?=@\\w)|(?<=\\s)(?=@(?:${tagNames.join("|")})(?:\\s|$))`, "m");

/** `schema` with all that its comment says: the description, constraints in words, and then tags. */
export function annotate(
  schema: Schema,
  comment: string,
  lookup: Lookup,
  refuseTag: (tag: string, reason: string) => void,
): Schema {
  if (!comment) return schema;
  const description: string[] = [];
  const tags: { name: string; value: string }[] = [];
  let result = schema;
  const readsWords = !/(?:^|\s)@literal(?:\s|$)/.test(comment);
  for (const part of comment.split(tagStart)) {
    const [, name = "", value = "", rest = ""] = /^@(\w+)(.*)([^]*)/.exec(part) ?? [];
    const isKnown = tagNames.includes(name);
    if (isKnown) tags.push({ name, value: value.trim() });
    const meant = isKnown ? [] : tagsLike(name);
    if (meant.length > 0) refuseTag(name, `extgen knows only ${meant.map((tag) => `@${tag}`).join(", ")}`);
    const text = !isKnown ? part : name === "deprecated" ? value + rest : rest;
    description.push(text.trim());
    // The text of @example, @deprecated and their like is about other values.
    if (readsWords && (!name || (isKnown && name !== "deprecated")))
      result = applyPhrases(result, text, lookup);
  }
  for (const { name, value } of tags.sort((a, b) => tagNames.indexOf(a.name) - tagNames.indexOf(b.name))) {
    const tagged = applyTag(result, name, value, lookup);
    if (typeof tagged === "string") refuseTag(name, tagged);
    else result = tagged;
  }
  const text = [...description, schema.description].filter(Boolean).join("\n\n");
  return text ? { ...result, description: text } : result;
}
