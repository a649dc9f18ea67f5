import { ExtensionError, messageOf } from "../runtime/errors.js";
import { type Automaton, buildAutomaton } from "./automaton.js";
import { patternLimits, refusal } from "./limits.js";
import { Search } from "./search.js";

export { patternLimits };

const cacheSize = 256;
const compiled = new Map<string, Automaton>();

function compile(pattern: string): Automaton {
  if (pattern.length > patternLimits.sourceLength) {
    throw refusal(`it is longer than ${patternLimits.sourceLength} characters`);
  }
  try {
    return buildAutomaton(pattern);
  } catch (error) {
    throw error instanceof ExtensionError ? error : refusal(messageOf(error), error);
  }
}

/**
 * Whether a JSON Schema `pattern` is found in `text`, in time linear in the text. It gives the answer
 * of `new RegExp(pattern, "u").test(text)` or throws an `ExtensionError` of code `unsupported-pattern`.
 */
export function matchPattern(pattern: string, text: string): boolean {
  let automaton = compiled.get(pattern);
  if (!automaton) {
    automaton = compile(pattern);
    if (compiled.size >= cacheSize) compiled.clear();
    compiled.set(pattern, automaton);
  }
  return new Search(text).matchEnds(automaton, true).includes(1);
}
