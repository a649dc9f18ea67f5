import { distinct, groupBy } from "../../collections.js";
import type { Doubt, NamedType, Origin } from "../../model/facts.js";
import { declaredMethod } from "./declared-carriers.js";
import type { Drawn } from "./diagrams.js";
import type { Evidence } from "./evidence.js";
import type { MethodRow } from "./method-tables.js";
import { endsAround, usersOfMeans } from "./parties.js";
import { phrases } from "./phrases.js";
import { formerMethods, isCoreKey, isCoreMethod } from "./protocol.js";
import { around, type Sentence } from "./sentences.js";
import type { Shown } from "./shown-messages.js";
import { familyOf, hasDomain, isPlaceholder, isPrefixed, methodOfTitle, methodsInTitle } from "./wire.js";

/** All the evidence for one method. */
export interface MethodEvidence {
  method: string;
  rows: MethodRow[];
  /** A declaration of the whole message: `{ method: "…"; params: … }`. */
  envelope?: NamedType;
  shown: Shown[];
  drawn: Drawn[];
  /** The sections whose headings name it. */
  titled: string[];
  sentences: readonly Sentence[];
}

/** Whether a name comes first in its item, or in brackets after the item's title. */
const opensItem = (before: string): boolean => /^(?:\w+(?: \w+){0,3} \()?$/.test(before);

/** Whether a sentence treats a name as a method that the spec has. */
function treatsAsMethod(sentence: Sentence, name: string, keys: ReadonlySet<string>): boolean {
  const [before, after] = around(sentence, name);
  if (phrases.aside.test(before) || (before === "" && sentence.lead?.includes("_meta"))) return false;
  if (keys.has(name.slice(0, name.lastIndexOf("/"))) || phrases.method.test(after)) return true;
  if (sentence.describes) return [phrases.params, phrases.result].some((half) => after.search(half) === 1);
  if (sentence.forbids || /_meta|capabilit/i.test(sentence.text) || hasDomain(name)) return false;
  const opens = opensItem(before);
  const label = opens ? (sentence.lead ?? sentence.heading ?? "") : before.slice(-30);
  const isLabelled =
    (phrases.methodLabel.test(label.replace(/ \([^()]*\)/, "")) && (opens || before.endsWith(": "))) ||
    (opens && /request|notification|method/i.test(phrases.theseMessages.exec(label)?.[0] ?? ""));
  if (isLabelled || /\bnotifications\//.test(name)) return true;
  // Only the verb's own object counts: "call `a/b`", and not "use the files in `a/b`".
  const verb = /(\w+(?: to)?) (?:an? |the )?$/.exec(before.slice(-40))?.[1] ?? "";
  const isObject = verb.search(phrases.sends) === 0 || verb.search(phrases.receives) === 0;
  // With nothing before the name, only a passive such as "is sent by the host" can give an end.
  return endsAround(isObject ? before : "", after, sentence.actor).length > 0;
}

/** The lead-ins of the lists in which a method opens an item. */
export const leadsOf = ({ method, sentences }: MethodEvidence): string[] =>
  sentences.flatMap((each) =>
    each.lead && !each.describes && opensItem(around(each, method)[0]) ? [each.lead] : [],
  );

/** Too little to make a method, but for a name that starts as the spec's other methods do. */
function weakOriginOf({ method, drawn, titled, sentences }: MethodEvidence): Origin | undefined {
  if (drawn.length > 0) return "example";
  if (titled.length > 0) return "prose";
  const isMeans = (sentence: Sentence) => {
    const [before] = around(sentence, method);
    return !sentence.forbids && !phrases.aside.test(before) && usersOfMeans(before).length > 0;
  };
  return sentences.some(isMeans) ? "prose" : undefined;
}

/** The strongest kind of evidence that a name is a method at all. */
function originOf(
  { method, rows, envelope, shown, drawn, titled, sentences }: MethodEvidence,
  keys: ReadonlySet<string>,
  { topics }: Evidence,
): Origin | undefined {
  if (envelope || rows.length > 0) return "declared";
  if (isPlaceholder(method) || isCoreMethod(`notifications/${method}`)) return undefined;
  // A name with no slash is as likely a stand-in, unless the text names it too.
  if (shown.some(({ message }) => message?.half === "params" && message.path.length > 0))
    return isPrefixed(method) ||
      isCoreMethod(method) ||
      sentences.length > 0 ||
      shown.some(({ heading }) => heading.includes(method))
      ? "example"
      : undefined;
  if (keys.has(method) || isCoreKey(method)) return undefined;
  if (titled.some((id) => methodOfTitle(topics.get(id)?.title ?? "") === method)) return "declared";
  if (drawn.some(({ called }) => called || sentences.length > 0 || method.startsWith("notifications/")))
    return "example";
  if (titled.length > 0 && sentences.length > 0 && !hasDomain(method)) return "prose";
  return sentences.some((sentence) => treatsAsMethod(sentence, method, keys)) ? "prose" : undefined;
}

/** The methods that the document shows, declares or names, MCP's own included. `keys` are known to be keys. */
export function findMethods(evidence: Evidence, keys: ReadonlySet<string>) {
  const { outline, declared, types, sentences } = evidence;
  const rows = groupBy(evidence.methodRows, ({ method }) => method);
  const envelopes = new Map(declared.map((type) => [declaredMethod(type, types.definitions), type]));
  const shown = groupBy(evidence.shown, ({ message }) => message?.method);
  const drawn = groupBy(evidence.drawn, ({ method }) => method);
  const titles = outline.sections.flatMap(({ id, title }) =>
    methodsInTitle(title).map((name) => ({ name, id })),
  );
  const titled = groupBy(titles, ({ name }) => name);
  const names = [
    ...shown.keys(),
    ...envelopes.keys(),
    ...rows.keys(),
    ...titled.keys(),
    ...drawn.keys(),
    ...sentences.flatMap(({ spans }) => spans.filter(isPrefixed)),
  ];

  const methods = new Map<string, MethodEvidence & { origin: Origin }>();
  const doubts: Doubt[] = [];
  const candidates = distinct(names)
    .flatMap((name) => name ?? [])
    .map((method) => {
      const found: MethodEvidence = {
        method,
        rows: rows.get(method) ?? [],
        envelope: envelopes.get(method),
        shown: shown.get(method) ?? [],
        drawn: drawn.get(method) ?? [],
        titled: titled.get(method)?.map(({ id }) => id) ?? [],
        sentences: evidence.sentencesNaming(method),
      };
      const certain =
        originOf(found, keys, evidence) ??
        (isCoreMethod(method) || formerMethods.has(method) ? "prose" : undefined);
      return { found, certain };
    });
  const families = new Set(
    candidates.flatMap(({ found: { method }, certain }) =>
      certain && !isCoreMethod(method) && !formerMethods.has(method) ? [familyOf(method)] : [],
    ),
  );
  // A vendor's prefix starts its keys and packages too.
  for (const key of keys) if (isPrefixed(key)) families.delete(familyOf(key));
  for (const { found, certain } of candidates) {
    const { method } = found;
    const isKin =
      families.has(familyOf(method)) && !isPlaceholder(method) && !isCoreMethod(`notifications/${method}`);
    const origin = certain ?? (isKin ? weakOriginOf(found) : undefined);
    const [seen] = [...found.shown.filter(({ message }) => message?.path[0] === "params"), ...found.drawn];
    if (origin) methods.set(method, { ...found, origin });
    else if (seen && !isPlaceholder(method) && !keys.has(method))
      doubts.push({
        kind: "method",
        name: method,
        reason: "only an example or a diagram names it",
        section: seen.section,
        origin: "example",
        at: seen.at,
      });
  }
  return { methods, doubts };
}

/** Names in the prose that start as the spec's methods do, or with the last step of one of its keys. */
export function namesLikeMethods(
  { sentences }: Evidence,
  methods: readonly string[],
  keys: readonly string[],
): Doubt[] {
  // A vendor's prefix starts its keys and packages too.
  const vendors = new Set(keys.filter(isPrefixed).map(familyOf));
  const families = new Set([...methods.map(familyOf), ...keys.map((key) => key.split("/").at(-1))]);
  const isAlike = (name: string) =>
    isPrefixed(name) && !isPlaceholder(name) && families.has(familyOf(name)) && !vendors.has(familyOf(name));
  return sentences.flatMap((sentence) => {
    const { spans, forbids, section, at } = sentence;
    return spans
      .filter((span) => !forbids && !phrases.aside.test(around(sentence, span)[0]))
      .map((span) => span.replace(/ ?[({].*/s, ""))
      .filter(isAlike)
      .map((name): Doubt => {
        const reason = "only a sentence names it, and not as something that is sent";
        return { kind: "method", name, reason, section, origin: "prose", at };
      });
  });
}

/** Whether the spec defines a method, and doesn't just use one of MCP's. */
export function isDefined(
  found: MethodEvidence,
  { identifier, amendsMcp, topics }: Evidence,
  hasCapability: (section: string) => boolean,
): boolean {
  const { method, envelope, shown, titled, sentences } = found;
  if (!isCoreMethod(method) && !formerMethods.has(method)) return true;
  const isDrawn = [shown, titled, found.drawn, found.rows].some((list) => list.length > 0);
  if (envelope || (isDrawn && identifier?.endsWith(`/${familyOf(method)}`))) return true;
  if (sentences.some(({ describes, text }) => describes && !text.includes("_meta"))) return true;
  if (shown.length === 0) return false;
  // Nearly every document shows the handshake and the calls that carry its keys.
  const isCarrier = /^(?:initialize|server\/discover|notifications\/initialized|tools\/(?:call|list))$/.test(
    method,
  );
  if (amendsMcp && !isCarrier) return true;
  return titled.some(
    (id) =>
      (hasCapability(id) && !isCarrier) ||
      (amendsMcp && methodOfTitle(topics.get(id)?.title ?? "") === method),
  );
}
