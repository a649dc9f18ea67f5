import type { Doubt } from "../../model/facts.js";
import { Topics } from "../../model/topics.js";
import type { Outline } from "../outline.js";
import { phrases } from "./phrases.js";
import { isPrefixed } from "./wire.js";

/** Whether a section holds reasons, rejected designs or plans, from which nothing is generated. */
export function discussionIn({ sections }: Outline): (section: string) => boolean {
  const topics = new Topics(sections);
  const headed = new Set(sections.filter(({ title }) => phrases.discussion.test(title)).map(({ id }) => id));
  const ids = new Set(
    sections.filter(({ id }) => topics.lineage(id).some((each) => headed.has(each))).map(({ id }) => id),
  );
  return (section) => ids.has(section);
}

const definition =
  /\bmethod["”]?: *["“']([^"”'\n]+)|^ *"(?!method")([^"\n]+)"\??:|^(?:export )?(?:interface|type) (\w+)/gm;

/** What the code in those sections would have defined, so that it is not lost in silence. */
export function discussedNames(outline: Outline): Doubt[] {
  const isDiscussion = discussionIn(outline);
  return outline.placed.flatMap(({ block, section }) => {
    if (block.kind !== "code" || !isDiscussion(section) || !/^(?:ts|json)/.test(block.language)) return [];
    return [...block.text.matchAll(definition)].flatMap(([, method, key, type]): Doubt[] => {
      const [kind, name = ""] = method
        ? (["method", method] as const)
        : type
          ? (["type", type] as const)
          : (["key", key] as const);
      const reason = "it stands only in a section of discussion";
      return type || isPrefixed(name)
        ? [{ kind, name, reason, section, origin: "example", at: block.at }]
        : [];
    });
  });
}
