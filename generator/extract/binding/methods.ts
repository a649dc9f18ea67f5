import { distinct, groupBy } from "../../collections.js";
import type { NamedType } from "../../model/facts.js";
import { own } from "../../schema/schema.js";
import type { Sentence } from "./sentences.js";
import type { Shown } from "./shown-messages.js";
import type { Sketch } from "./sketches.js";
import { coreMethods, isVendorMethod } from "./wire.js";

/** All the evidence for one method. */
export interface MethodEvidence {
  method: string;
  shown: Shown[];
  sentences: Sentence[];
  /** A declaration of the whole message: `{ method: "…"; params: … }`. */
  envelope?: NamedType;
  sketch?: Sketch;
}

/** Words around a name that make it a method. `§` stands for the name. */
const asMethod =
  /§ (?:method|request|notification|params|parameters|result|response)\b|\b(?:calls?|calling|sends?|sending|invokes?|emits?|handles?|method|request|notification)(?: an?| the)? §/i;

function namesMethod({ text }: Sentence, span: string, keys: ReadonlySet<string>): boolean {
  if (!isVendorMethod(span) || keys.has(span)) return false;
  const underKey = keys.has(span.slice(0, span.lastIndexOf("/")));
  return underKey || span.startsWith("notifications/") || asMethod.test(text.replaceAll(`\`${span}\``, "§"));
}

function declaredMethod({ schema }: NamedType): string | undefined {
  const method = own(schema.properties, "method");
  return method && typeof method.const === "string" && method.const.includes("/") ? method.const : undefined;
}

/** The methods that the document shows, declares or names, MCP's own included. `keys` are known to be keys. */
export function findMethods(
  shown: readonly Shown[],
  sentences: readonly Sentence[],
  types: readonly NamedType[],
  sketched: readonly Sketch[],
  keys: ReadonlySet<string>,
): Map<string, MethodEvidence> {
  const shownBy = groupBy(shown, ({ message }) => message?.method);
  const envelopes = new Map(types.map((type) => [declaredMethod(type), type]));
  const sketches = new Map(sketched.map((sketch) => [sketch.method, sketch]));
  const spans = sentences.flatMap((sentence) => distinct(sentence.spans).map((span) => ({ span, sentence })));
  const bySpan = groupBy(spans, ({ span }) => span);
  const named = spans
    .filter(({ span, sentence }) => coreMethods.has(span) || namesMethod(sentence, span, keys))
    .map(({ span }) => span);
  const methods = distinct([...shownBy.keys(), ...envelopes.keys(), ...sketches.keys(), ...named]).flatMap(
    (method) => method ?? [],
  );
  return new Map(
    methods.map((method) => [
      method,
      {
        method,
        shown: shownBy.get(method) ?? [],
        sentences: bySpan.get(method)?.map(({ sentence }) => sentence) ?? [],
        envelope: envelopes.get(method),
        sketch: sketches.get(method),
      },
    ]),
  );
}
