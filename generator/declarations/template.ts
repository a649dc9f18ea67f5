import { ts } from "ts-morph";
import type { Schema } from "../schema/schema.js";

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

const numeral = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;

/** The strings of a template literal type such as `` `note://${string}` ``. */
export function templateSchema({ texts, types }: ts.TemplateLiteralType): Schema {
  const holes = types.map(({ flags }, index) => {
    if (flags & ts.TypeFlags.Number) return numeral;
    if (flags & ts.TypeFlags.BigInt) return String.raw`-?\d+`;
    const next = texts[index + 1] ?? "";
    // As in TypeScript, an inner hole ends at the first delimiter. That also keeps matching linear.
    const isInner = index < types.length - 1 && next !== "";
    if (!isInner) return String.raw`[\s\S]*`;
    return next.length === 1 ? `[^${escaped(next)}]*` : String.raw`(?:(?!${escaped(next)})[\s\S])*`;
  });
  const whole = texts.map((text, index) => escaped(text) + (holes[index] ?? "")).join("");
  const pattern = `^${whole}$`.replace(/\[\\s\\S\]\*\$$/, "");
  return { type: "string", pattern, "x-expected": `a string of the form ${texts.join("…")}` };
}
