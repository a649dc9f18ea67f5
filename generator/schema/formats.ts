import type { Format } from "./schema.js";

interface FormatRule {
  /** Completes "expected …". */
  expected: string;
  sample: string;
  /** For a format that JSON Schema lacks: a `pattern` that means exactly the same. */
  pattern?: string;
  test: (text: string) => boolean;
}

function byPattern(pattern: string): Pick<FormatRule, "pattern" | "test"> {
  const compiled = new RegExp(pattern, "u");
  return { pattern, test: (text) => compiled.test(text) };
}

// Spelt out four times because with `{4}` V8 overflows its stack on a few megabytes.
const digit = "[A-Za-z0-9+/]";
const base64 = `^(?:${digit.repeat(4)})*(?:${digit}{2}==|${digit}{3}=)?$`;

const uriText = "[\\w.~!$&'()*+,;=:@/?%-]*";
const ipLiteral = "//(?:[\\w.~!$&'()*+,;=:%-]*@)?\\[[\\w:.]+\\]";
const uriParts = new RegExp(`^[a-z][a-z\\d+.-]*:(?![?#]|$)(?:${ipLiteral})?${uriText}(?:#${uriText})?$`, "i");

function compiles(pattern: string): boolean {
  try {
    new RegExp(pattern, "u");
    return true;
  } catch {
    return false;
  }
}

export const formatRules: Record<Format, FormatRule> = {
  uri: {
    expected: "a URI",
    sample: "https://example.com/a",
    test: (text) => uriParts.test(text) && !/%(?![\da-f]{2})/i.test(text),
  },
  regex: { expected: "a regular expression", sample: "^a", test: compiles },
  base64: { expected: "base64 text", sample: "AAAA", ...byPattern(base64) },
  "absolute-path": {
    expected: "an absolute path",
    sample: "/a",
    ...byPattern("^(?:/|[A-Za-z]:[/\\\\]|\\\\\\\\)"),
  },
};
