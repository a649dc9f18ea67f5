/** The last net: names in code that look like a key or a method, for a warning if nothing else has placed them. */
import type { Doubt } from "../../model/facts.js";
import type { Evidence } from "./evidence.js";
import { capabilitiesIn, coreCarriers, isCoreCapability } from "./mentioned-capabilities.js";
import { phrases } from "./phrases.js";
import { appsIdentifier, coreFieldsAt, formerMethods } from "./protocol.js";
import { around } from "./sentences.js";
import { familyOf, isPlaceholder, isPrefixed } from "./wire.js";

/** A domain written backwards, as no host name or path is. */
const keyPrefix = /^(?:com|io|org|dev|net|ai|app)\.[\w.-]+\//;
const wireWords = /_meta|\b(?:capabilit|metadata|keys?\b|methods?\b|requests?\b|notifications?\b|RPC)/i;
const quoted = /["']([^"'\s]{3,100})["']/g;

/** `own` are the keys and methods that were placed. */
export function strayNames(evidence: Evidence, own: readonly string[]): Doubt[] {
  const { sentences, outline, identifier = "" } = evidence;
  const steps = new Set([identifier, ...own].flatMap((name) => name.split("/")));
  const inCode = new Set(
    outline.placed.flatMap(({ block }) =>
      block.kind === "code" && /^(?:json|ts)/.test(block.language)
        ? (block.text.match(/[\w./-]+/g) ?? [])
        : [],
    ),
  );
  const families = new Set(own.filter(isPrefixed).map(familyOf));
  const insideKeys = new Set(evidence.mentions.flatMap(({ below }) => below));
  const isStray = (name: string) =>
    isPrefixed(name) &&
    !insideKeys.has(name) &&
    !isPlaceholder(name) &&
    !formerMethods.has(name) &&
    ![identifier, appsIdentifier].includes(name) &&
    // MCP's prefix is also that of the other extensions, which specs often name.
    !(identifier && name.startsWith("io.modelcontextprotocol/"));
  const looksOwn = (name: string) =>
    keyPrefix.test(name) || name.startsWith("notifications/") || families.has(familyOf(name));
  const reason = "nothing shows where it goes";
  const kindOf = (name: string, text: string) =>
    keyPrefix.test(name) || /_meta|capabilit|metadata/i.test(text) ? "key" : "method";

  const inSentences = sentences.flatMap((sentence) => {
    const { spans, forbids, describes, text, section, at } = sentence;
    return spans.flatMap((span): Doubt[] => {
      if (forbids || phrases.aside.test(around(sentence, span)[0])) return [];
      const fact = { reason, section, origin: "prose", at } as const;
      // What an example or a declaration has elsewhere is a value or a setting there.
      const isWire = (name: string) => !describes && !inCode.has(name) && wireWords.test(text);
      const names = [span, ...[...span.matchAll(quoted)].map(([, name = ""]) => name)]
        .filter((name) => isStray(name) && (looksOwn(name) || isWire(name)))
        .map((name): Doubt => ({ ...fact, kind: kindOf(name, text), name }));
      const capabilities = capabilitiesIn(span, sentence, evidence).flatMap(
        ({ path, owners, rooted }): Doubt[] => {
          const [first = "", inner] = path;
          const name = path.at(-1) ?? "";
          const carrier = owners[0] ?? "server-capabilities";
          const isNew = isCoreCapability(first)
            ? inner && !coreCarriers.some((each) => coreFieldsAt(each, [first]).includes(inner))
            : rooted || !inner;
          // "The `pins` capability" may be short for a key, or for a setting inside one.
          if (!name || !isNew || steps.has(name) || inCode.has(name)) return [];
          const reason = "nothing shows it in place among the capabilities";
          return [{ ...fact, kind: "key", name, carrier, path: [...path], reason }];
        },
      );
      return [...names, ...capabilities];
    });
  });
  const inPrograms = outline.placed.flatMap(({ block, section }) =>
    block.kind === "code" && !block.language.startsWith("json")
      ? [...block.text.matchAll(quoted)].flatMap(([, name = ""]): Doubt[] =>
          isStray(name) && looksOwn(name)
            ? [{ kind: kindOf(name, block.text), name, reason, section, origin: "example", at: block.at }]
            : [],
        )
      : [],
  );
  return [...inSentences, ...inPrograms];
}
