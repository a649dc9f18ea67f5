import { groupBy } from "../../collections.js";
import type { Doubt } from "../../model/facts.js";
import { advertisedOn } from "./carriers.js";
import type { Evidence } from "./evidence.js";
import type { KeyEvidence } from "./key-places.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { phrases } from "./phrases.js";
import { isCoreKey } from "./protocol.js";
import { around } from "./sentences.js";
import {
  familyOf,
  isPlaceholder,
  isPrefixed,
  isReverseDomain,
  isVendorKeyword,
  namespaceOf,
  withoutMarker,
} from "./wire.js";

/** The names that stand where only a key can. */
export function certainKeys({ declaredKeys, shownKeys, mentions, identifier }: Evidence): Set<string> {
  const keys = [...declaredKeys, ...shownKeys, ...mentions.filter(({ holder }) => holder)].map(
    ({ key }) => key,
  );
  return new Set(identifier ? [...keys, identifier] : keys);
}

/** "Servers declare this extension" names the identifier without spelling it. */
function impliedMentions(evidence: Evidence): MentionedKey[] {
  const { identifier: key, sentences } = evidence;
  return sentences.flatMap((sentence): MentionedKey[] => {
    const implies =
      key &&
      !sentence.forbids &&
      phrases.thisExtension.test(sentence.words) &&
      !sentence.spans.some(isPrefixed);
    return implies && advertisedOn(sentence.text, evidence).length > 0
      ? [{ key, container: "capability", holder: "", below: [], span: key, sentence }]
      : [];
  });
}

/** The keys that the spec defines, without those that it borrows from MCP or shows in passing. */
export function ownKeys(evidence: Evidence, methods: ReadonlySet<string>): KeyEvidence & { doubts: Doubt[] } {
  const { declaredKeys, shownKeys, identifier, amendsMcp, isNamed } = evidence;
  const certain = certainKeys(evidence);
  const declared = new Set(declaredKeys.map(({ key }) => key));
  // A bare `a/b` may be a path or a package. It is a key when its vendor has others, or the sentence says so.
  const vendors = new Set([...certain, ...methods].map(withoutMarker).map(namespaceOf));
  const mentions = evidence.mentions.filter(({ key, holder, container, sentence, span }) => {
    if (certain.has(key) && (holder || container || key !== identifier)) return true;
    if (methods.has(key) || key === identifier || phrases.aside.test(around(sentence, span)[0])) return false;
    const isVendors = vendors.has(namespaceOf(key));
    // Another extension's identifier is often named beside one's own, and starts with a domain as that does.
    return container
      ? !identifier || container !== "capability" || (isVendors && !isReverseDomain(familyOf(key)))
      : isVendors && !identifier && !amendsMcp;
  });

  const definesMcp = [...declared].some((key) => isCoreKey(key) && isPrefixed(key) && key.includes("."));
  const isOwn = (key: string) => {
    if (key === "progressToken" || (isPrefixed(key) && isPlaceholder(key))) return false;
    if (!isCoreKey(key) || declared.has(key)) return true;
    if (!key.includes(".")) return identifier?.endsWith(`/${namespaceOf(key)}`) ?? false;
    return amendsMcp && (definesMcp || (isNamed(key) && !/\/(?:client|server|protocol)/.test(key)));
  };
  const isQualified = (key: string) => isPrefixed(key) || isVendorKeyword(key) || isReverseDomain(key);
  const hasOthers = [...certain].some((key) => isOwn(key) && (isQualified(key) || declared.has(key)));
  const inPassing = ({ key, container }: (typeof shownKeys)[number]) =>
    container === "meta" &&
    hasOthers &&
    !isQualified(key) &&
    !declared.has(key) &&
    !isNamed(key) &&
    !mentions.some((each) => each.key === key);
  const shown = groupBy(
    shownKeys.filter(({ key }) => isOwn(key)),
    inPassing,
  );
  return {
    declared: declaredKeys,
    shown: shown.get(false) ?? [],
    mentions: [...mentions.filter(({ key }) => isOwn(key)), ...impliedMentions(evidence)],
    doubts: (shown.get(true) ?? []).map(({ key, carrier, shown: { section, at } }) => ({
      kind: "key",
      name: key,
      carrier,
      reason: "it has no prefix, and only an example shows it",
      section,
      origin: "example",
      at,
    })),
  };
}
