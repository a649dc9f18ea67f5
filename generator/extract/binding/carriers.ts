import { distinct } from "../../collections.js";
import type { Carrier, Party } from "../../model/facts.js";
import { keysOf, type Sketch, textAt } from "./loose-json.js";
import { advertisersIn, arrowsIn, partiesIn, subjectsOf } from "./parties.js";
import { halfNamedBy, phrases } from "./phrases.js";
import { blockTypes, type Half, isCoreMethod } from "./protocol.js";
import { spansOf } from "./sentences.js";
import { type Container, isPlaceholder } from "./wire.js";

/** What an object is, going by its own fields. `isBlock` is whether its `type` is that of a content block. */
export function carrierByShape(keys: readonly string[], isBlock = false): Carrier | undefined {
  const has = (key: string) => keys.includes(key);
  if (has("uriTemplate")) return "type:ResourceTemplate";
  if (has("inputSchema") || (has("name") && has("_meta") && !has("uri") && !has("arguments"))) return "tool";
  if (isBlock && ["text", "data", "uri", "resource"].some(has)) return "content-block";
  if (has("uri") && (has("text") || has("blob"))) return "resource-contents";
  if (has("uri") && has("name")) return "resource";
  if (has("name") && has("arguments") && has("_meta")) return "params:tools/call";
  return has("structuredContent") || (has("content") && !has("role") && has("_meta"))
    ? "result:tools/call"
    : undefined;
}

export const carrierOfSketch = (sketch: Sketch | undefined): Carrier | undefined =>
  carrierByShape(keysOf(sketch), blockTypes.includes(textAt(sketch, "type") ?? ""));

export function messageCarrier(half: Half, method: string): Carrier {
  if (method === "ui/notifications/tool-result") return "result:tools/call";
  if (isPlaceholder(method)) return half === "params" ? "any-request" : "any-result";
  return `${half}:${method}`;
}

/** Whose capabilities a carrier holds. */
export const capabilityOwners: Partial<Record<Carrier, Party>> = {
  "host-capabilities": "host",
  "client-capabilities": "host",
  "server-capabilities": "server",
  "app-capabilities": "app",
};

/** The carrier that a name such as `clientCapabilities`, or the words "host capability", stand for. */
export function capabilitiesNamed(text: string): Carrier | undefined {
  const owner = /(host|app|client|server)(?:['’]s|s['’])? ?capabilit/i.exec(text)?.[1]?.toLowerCase();
  return owner ? (`${owner}-capabilities` as Carrier) : undefined;
}

/** What a reader of words needs to know of the document. */
export interface Vocabulary {
  isMethod: (name: string) => boolean;
  hasApps: boolean;
}

function capabilitiesOf(parties: readonly Party[], text: string, { hasApps }: Vocabulary): Carrier[] {
  const asClient = !hasApps || /\bclients?\b/i.test(text);
  const carrierOf = (party: Party) =>
    `${party === "host" && asClient ? "client" : party}-capabilities` as Carrier;
  return distinct(parties.map(carrierOf));
}

/** The capabilities of the parties that a text says advertise something. */
export const advertisedOn = (text: string, vocabulary: Vocabulary): Carrier[] =>
  capabilitiesOf(advertisersIn(text.replace(/`[^`]*`/g, " ")), text, vocabulary);

/** Whose capabilities a label or a heading is about: by its words, its arrow, or the one party that it names. */
export function capabilitiesLabelled(text: string, vocabulary: Vocabulary): Carrier[] {
  const said = carriersByWords("capability", text, vocabulary);
  const [party, another] = distinct(
    arrowsIn(text)[0]?.sender ? [arrowsIn(text)[0]?.sender] : partiesIn(text),
  );
  if (said.length > 0 || !party || another || party === "app") return said;
  return [party === "server" ? "server-capabilities" : "client-capabilities"];
}

const listedBy = new Map<string, Carrier>([
  ["tools/list", "tool"],
  ["resources/list", "resource"],
]);

/** The carrier for a key that is said to go on every request, result or notification. */
export function everyMessageIn(words: string): Carrier | undefined {
  const kinds = phrases.everyMessage.exec(words);
  if (!kinds?.[1] || phrases.tool.test(kinds[0])) return undefined;
  const [kind = "", another] = distinct(
    kinds[1]
      .toLowerCase()
      .replace("response", "result")
      .match(/re\w+?t|notification|message/g) ?? [],
  );
  return `any-${another ? "message" : kind}` as Carrier;
}

function metaCarrier(text: string, { isMethod, hasApps }: Vocabulary, nearby: string): Carrier | undefined {
  if (phrases.contentBlock.test(text)) return "content-block";
  // A key's own name says nothing of where it goes, though what stands before `_meta` does.
  const words = text.replace(/`(?:(\w+)\._meta)?[^`]*`/g, " $1 ");
  if (phrases.listedResource.test(words)) return "resource";
  const half = phrases.result.test(words) ? "result" : "params";
  const isMessage = half === "result" || phrases.params.test(words) || phrases.toolCall.test(words);
  const method = spansOf(text).find((span) => isCoreMethod(span) || isMethod(span));
  if (method === "resources/read" && !/\b(?:call|request|param)/i.test(words)) return "resource-contents";
  if (method) return listedBy.get(method) ?? messageCarrier(half, method);
  const every = everyMessageIn(words);
  if (every) return every;
  // The only results that reach an App from a server are those of tools.
  if (isMessage && (hasApps || phrases.tool.test(`${words} ${nearby}`))) return `${half}:tools/call`;
  if (isMessage)
    return half === "result"
      ? "any-result"
      : /notification/i.test(words)
        ? "any-notification"
        : "any-request";
  if (phrases.tool.test(words)) return "tool";
  return /\bresources?\b/i.test(words) ? "resource-contents" : undefined;
}

/** One carrier, or each of a list such as "on a tool or a resource". */
function metaCarriers(text: string, vocabulary: Vocabulary, nearby: string): Carrier[] {
  const nouns = /\bon ([\w, ]+)\.$/.exec(text.slice(-120))?.[1]?.split(/,? (?:or|and) |, /) ?? [];
  const listed = nouns.map((noun) =>
    noun.split(" ").length <= 3 ? metaCarrier(noun, vocabulary, nearby) : undefined,
  );
  const isList = nouns.length > 1 && !listed.includes(undefined) && !everyMessageIn(text);
  return distinct(isList ? listed : [metaCarrier(text, vocabulary, nearby)]).flatMap(
    (carrier) => carrier ?? [],
  );
}

/** With no one who advertises, the place tells whose they are: "their capabilities", a half of the handshake, or "in your server". */
function capabilitiesPlaced(text: string, vocabulary: Vocabulary): Carrier[] {
  const own = text.search(/\b(?:its|their) `?capabilities\b/);
  if (own >= 0)
    return capabilitiesOf(subjectsOf(text.slice(0, own).replace(/`[^`]*`/g, " ")), text, vocabulary);
  const [, half, side] =
    /\bin (?:(?:its|their|your) `initialize` (\w+)|your (?:MCP )?(client|server)\b)/.exec(text) ?? [];
  const owner =
    side ?? { params: "client", result: "server", none: undefined }[halfNamedBy(half ?? "") ?? "none"];
  return owner ? [`${owner}-capabilities` as Carrier] : [];
}

/** The carriers that a sentence or caption names for a key in `container`. `nearby` is the text around it. */
export function carriersByWords(
  container: Container,
  text: string,
  vocabulary: Vocabulary,
  nearby = "",
): Carrier[] {
  switch (container) {
    case "meta":
      return metaCarriers(text, vocabulary, nearby);
    case "capability": {
      const advertised = advertisedOn(text, vocabulary);
      const named = capabilitiesNamed(text);
      if (named && advertised.length < 2) return [named];
      return advertised.length > 0 ? advertised : capabilitiesPlaced(text, vocabulary);
    }
    case "keyword":
      return [phrases.formOption.test(text) && !/\bfields?\b/i.test(text) ? "form-option" : "form-field"];
    case "context":
      return ["host-context"];
    case "manifest":
      return ["manifest"];
  }
}
