import { RE2JS } from "re2js";
import { ExtensionError, messageOf } from "../runtime/errors.js";

/** Past any of these a match is refused. The work of one is the pattern's size times the text's length. */
export const patternLimits = { sourceLength: 4096, expandedSize: 10_000, work: 20_000_000 } as const;

const cacheSize = 512;
const compiled = new Map<string, RE2JS>();

const refusal = (reason: string, cause?: unknown) =>
  new ExtensionError("unsupported-pattern", `The pattern can't be matched in bounded time: ${reason}`, {
    cause,
  });

/** An escape, a class, a count, the start of a lookaround, or any other character. */
const tokens = /\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^\\\]])*\]|\{\d+(?:,\d*)?\}|\(\?<?[=!]|./gsu;

/** The number of tokens once counted repeats are written out, which RE2 would take seconds to find too many. */
function expandedSize(source: string): number {
  const groupStarts: number[] = [];
  let size = 0;
  let lastAtom = 0;
  for (const [token] of source.matchAll(tokens)) {
    if (token === "(") groupStarts.push(size);
    else if (token === ")") lastAtom = size - (groupStarts.pop() ?? 0);
    else if (token.startsWith("{"))
      size += lastAtom * (Math.max(1, ...token.slice(1, -1).split(",").map(Number)) - 1);
    else [size, lastAtom] = [size + 1, 1];
  }
  return size;
}

/** Refuses what RE2 lacks, and respells what it would accept with another meaning. */
function withSharedMeaning(source: string): string {
  return source.replace(tokens, (token) => {
    if (/^\\[1-9k]/.test(token)) throw refusal("it has a backreference");
    if (token.startsWith("(?")) throw refusal("it has a lookahead or a lookbehind");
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
  try {
    // JavaScript only parses the pattern here, so that syntax which RE2 alone has is refused too.
    const source = withSharedMeaning(new RegExp(pattern, "u").source);
    if (!(expandedSize(source) <= patternLimits.expandedSize)) throw refusal("its repeats make it too large");
    return RE2JS.compile(RE2JS.translateRegExp(new RegExp(source, "u")));
  } catch (error) {
    if (error instanceof ExtensionError) throw error;
    throw refusal(messageOf(error), error);
  }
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
