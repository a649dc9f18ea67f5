import { type Json, literalsOf, type Schema } from "../schema/schema.js";
import { suits } from "./constrain.js";
import { leavesOf, type Lookup } from "./shapes.js";

const maxLength = 1000;

export function jsonIn(text: string): Json | undefined {
  if (text.length > maxLength) return undefined;
  try {
    return JSON.parse(text, (_, value: Json) => {
      if (value === Infinity || value === -Infinity) throw new RangeError("Not a JSON number");
      return value;
    }) as Json;
  } catch {
    return undefined;
  }
}

/** The value that `text` spells, if it suits `schema`: JSON, or a string that is quoted or one of its literals. */
export function valueIn(text: string, schema: Schema, lookup: Lookup): Json | undefined {
  const code = /^`(.*)`$/s.exec(text)?.[1];
  const quoted = /^'(.*)'$/s.exec(code ?? text)?.[1];
  const isLiteral = leavesOf(schema, lookup).some((leaf) => literalsOf(leaf)?.includes(text));
  const json = jsonIn(code ?? text);
  const readings = [json, quoted, json === undefined ? code : undefined, isLiteral ? text : undefined];
  return readings.find((value) => value !== undefined && suits(schema, value, lookup));
}

const defaultPhrase =
  /\bdefault(?:s\s+to|\s+is|:)\s+(`[^`]{0,1000}`|"[^"]{0,1000}"|'[^']{0,1000}'|\[[^\]]{0,1000}\]|\{[^}]{0,1000}\}|[\w.+-]{0,100}\w)(?=[.,;)]|\s*$|\s+(?:\(|(?:if|when)\s+(?:omitted|absent|unset|missing|not\b)))/im;

/** The value after "Defaults to", unless the sentence goes on to qualify it. */
export function statedDefault(schema: Schema, text: string, lookup: Lookup): Json | undefined {
  const written = defaultPhrase.exec(text)?.[1];
  return written === undefined ? undefined : valueIn(written, schema, lookup);
}
