import { parse } from "es-module-lexer/js";
import { type Message, transform } from "esbuild";
import type { InlineScript } from "./scan.js";

const excerptRadius = 30;

function described({ text, location }: Message): string {
  if (!location) return text;
  // The column counts bytes.
  const line = Buffer.from(location.lineText);
  const excerpt = line.subarray(
    Math.max(0, location.column - excerptRadius),
    location.column + excerptRadius,
  );
  return `${text}, at line ${location.line} of the script, in ${JSON.stringify(String(excerpt).trim())}`;
}

/** esbuild tells a module by its syntax, where a browser goes by the element's type. */
function hasModuleSyntax(code: string): boolean {
  try {
    return parse(code)[3];
  } catch {
    return false;
  }
}

/** Why a browser would not run this script. Node's own parser would refuse syntax that browsers have. */
export async function syntaxErrorOf({ code, isModule }: InlineScript): Promise<string | undefined> {
  try {
    await transform(code, { logLevel: "silent" });
  } catch (error) {
    const first = (error as { errors?: Message[] }).errors?.[0];
    if (!first) throw error;
    return described(first);
  }
  return !isModule && hasModuleSyntax(code) ? 'it uses import or export without type="module"' : undefined;
}
