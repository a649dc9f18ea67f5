import { RE2JS } from "re2js";
import { ExtensionError } from "../runtime/errors.js";

/** Past any of these a match is refused. The work of one is the pattern's size times the text's length. */
export const patternLimits = { sourceLength: 4096, programSize: 20_000, work: 20_000_000 } as const;

const cacheSize = 512;
const compiled = new Map<string, RE2JS>();

const refusal = (reason: string, cause?: unknown) =>
  new ExtensionError("unsupported-pattern", `The pattern can't be matched in bounded time: ${reason}`, {
    cause,
  });

const escapeClassOrCount = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d*)?\}|\(\?<?[=!]/gsu;

/** Refuses what RE2 lacks, and respells what it would accept with another meaning. */
function withSharedMeaning(source: string): string {
  return source.replace(escapeClassOrCount, (token) => {
    if (/^\\[1-9k]/.test(token)) throw refusal("it has a backreference");
    if (token.startsWith("(")) throw refusal("it has a lookahead or a lookbehind");
    // To RE2, `{01}` is plain text and `[:alpha:]` inside a class is a POSIX class.
    if (token.startsWith("{")) return token.replace(/\b0+(?=\d)/g, "");
    if (!token.startsWith("[")) return token;
    return `[${token.slice(1).replace(/\\.|\[/gsu, (part) => (part === "[" ? "\\[" : part))}`;
  });
}

function compile(pattern: string): RE2JS {
  if (pattern.length > patternLimits.sourceLength) {
    throw refusal(`it is longer than ${patternLimits.sourceLength} characters`);
  }
  let program: RE2JS;
  try {
    // JavaScript only parses the pattern here, so that syntax which RE2 alone has is refused too.
    const { source } = new RegExp(pattern, "u");
    program = RE2JS.compile(RE2JS.translateRegExp(new RegExp(withSharedMeaning(source), "u")));
  } catch (error) {
    if (error instanceof ExtensionError) throw error;
    throw refusal(error instanceof Error ? error.message : String(error), error);
  }
  if (program.programSize() > patternLimits.programSize) throw refusal("its repeats make it too large");
  return program;
}

/**
 * Whether a JSON Schema `pattern` is found in `text`, in time linear in the text. It gives the answer
 * of `new RegExp(pattern, "u").test(text)` or throws an `ExtensionError` of code `unsupported-pattern`.
 */
export function matchPattern(pattern: string, text: string): boolean {
  let program = compiled.get(pattern);
  if (!program) {
    program = compile(pattern);
    if (compiled.size >= cacheSize) compiled.clear();
    compiled.set(pattern, program);
  }
  if (program.programSize() * text.length > patternLimits.work) {
    throw refusal(`a text of ${text.length} characters is too long for it`);
  }
  return program.test(text);
}
