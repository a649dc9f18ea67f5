import type { Carrier, Party } from "../../model/facts.js";
import type { JsonObject } from "../../schema/schema.js";
import { spansOf } from "./sentences.js";
import { blockTypes, type Container, coreMethods } from "./wire.js";

/** What an object of an example is, going by its own fields. */
export function carrierByShape(object: JsonObject): Carrier | undefined {
  const has = (key: string) => Object.hasOwn(object, key);
  const { type } = object;
  if (has("inputSchema") || (has("name") && has("_meta") && !has("uri") && !has("arguments"))) return "tool";
  if (typeof type === "string" && blockTypes.includes(type)) {
    if (["text", "data", "uri", "resource"].some(has)) return "content-block";
  }
  if (has("uri") && (has("text") || has("blob"))) return "resource-contents";
  if (has("uri") && has("name")) return "resource";
  return undefined;
}

export function messageCarrier(half: "params" | "result", method: string): Carrier {
  if (method === "ui/notifications/tool-result") return "result:tools/call";
  return `${half}:${method}`;
}

const listedBy = new Map<string, Carrier>([
  ["tools/list", "tool"],
  ["resources/list", "resource"],
]);

type Nouns = [RegExp, Carrier][];

const itemNouns: Nouns = [
  [/\bcontent blocks?\b/i, "content-block"],
  [/\bcontents? items?\b|\bresource contents?\b|\bUI resources?\b/i, "resource-contents"],
  [/\bresource (?:options?|entr(?:y|ies))\b|\blisted resources?\b/i, "resource"],
];

const otherNouns: Nouns = [
  [/\bresults?\b|\bresponses?\b/i, "result:tools/call"],
  [/\btool calls?\b|\brequests?\b/i, "params:tools/call"],
  [/\btools?\b(?! names?\b)/i, "tool"],
  [/\bresources?\b/i, "resource-contents"],
];

const capabilityNouns: Nouns = [
  [/\bhost(?:['’]s)? ?capabilit/i, "host-capabilities"],
  [/\bapp(?:['’]s)? ?capabilit/i, "app-capabilities"],
  [/\bclient(?:['’]s)? ?capabilit/i, "client-capabilities"],
  [
    /\bserver(?:['’]s)? ?capabilit|\bservers? (?:that [\w -]{1,60} |\w+ )?(?:advertise|declare)/i,
    "server-capabilities",
  ],
  [/\bclients? (?:that [\w -]{1,60} |\w+ )?(?:advertise|declare)/i, "client-capabilities"],
  [/\bhosts? (?:that [\w -]{1,60} |\w+ )?(?:advertise|declare)/i, "host-capabilities"],
];

const named = (nouns: Nouns, text: string) => nouns.find(([noun]) => noun.test(text))?.[1];

function metaCarrier(text: string, isMethod: (name: string) => boolean): Carrier | undefined {
  // A key's own name says nothing of where it goes.
  const words = text.replace(/`[^`]*`/g, " ");
  const method = spansOf(text).find((span) => coreMethods.has(span) || isMethod(span));
  const rooted = named(otherNouns, /`(\w+)\._meta/.exec(text)?.[1] ?? "");
  const item = named(itemNouns, words) ?? (method ? undefined : rooted);
  if (item || !method) return item ?? named(otherNouns, words);
  const half = /\bresults?\b|\bresponses?\b/i.test(words) ? "result" : "params";
  if (method === "resources/read" && !/\b(?:call|request|param)/i.test(words)) return "resource-contents";
  return listedBy.get(method) ?? messageCarrier(half, method);
}

/** The carrier that a sentence or caption names for a key in `container`. */
export function carrierByWords(
  container: Container,
  text: string,
  isMethod: (name: string) => boolean,
): Carrier | undefined {
  switch (container) {
    case "meta":
      return metaCarrier(text, isMethod);
    case "capability":
      return named(capabilityNouns, text);
    case "keyword":
      return /\boptions?\b/i.test(text) && !/\bfields?\b/i.test(text) ? "form-option" : "form-field";
    case "context":
      return "host-context";
    case "manifest":
      return "manifest";
  }
}

const listedCarrier = String.raw`(?:(?:on|an?|the|any|each|every) )*(?:(?:listed|UI) )?(?:tool (?:result|call)|tool|resource content|resource|content block|content item)s?\b`;
const carrierList = new RegExp(
  String.raw`\b(?:on|to) (${listedCarrier}(?:(?:,? or|,? and|,) ${listedCarrier})+)(?! [A-Z]{3})`,
);

/** The carriers of a `_meta` key in a phrase such as "on a tool or a resource". */
export function carriersListed(words: string): Carrier[] {
  const nouns = carrierList.exec(words)?.[1]?.split(/,? or |,? and |, /) ?? [];
  return nouns.flatMap((noun) => metaCarrier(noun, () => false) ?? []);
}

/** Whose capabilities a carrier holds. */
export const capabilityOwners: Partial<Record<Carrier, Party>> = {
  "host-capabilities": "host",
  "client-capabilities": "host",
  "server-capabilities": "server",
  "app-capabilities": "app",
};
