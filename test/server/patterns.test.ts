import { matchPattern } from "@extgen/sdk/patterns";
import { build } from "esbuild";
import fc from "fast-check";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { z } from "zod";

test("a pattern that backtracks without end gets an answer", () => {
  expect(matchPattern("^(x+)+$", `${"x".repeat(40)}!`)).toBe(false);
  expect(matchPattern("^(x+)+$", "x".repeat(50_000))).toBe(true);
});

test.each([
  ["(a)\\1", "backreference"],
  ["(?<n>a)\\k<n>", "backreference"],
  [`${"(a)".repeat(12)}\\12`, "backreference"],
  ["(?i)a", "Invalid"],
  ["\\Qa\\E", "Invalid"],
  ["(", "Invalid"],
  ["(?:){99999999999}", "repeat"],
  ["a{99999999999}", "repeat"],
  ["a".repeat(5000), "longer than"],
  ["a{1000}".repeat(30), "too large"],
  [`(${"ab".repeat(1500)}){1000}`, "too large"],
])("refusal %# gives its reason", (pattern, reason) => {
  expect(() => matchPattern(pattern, "a")).toThrow(
    expect.objectContaining({ code: "unsupported-pattern", message: expect.stringContaining(reason) }),
  );
});

test.each([
  ["email", z.email(), "ann@example.org", "ann..b@example.org"],
  ["hostname", z.hostname(), "a.example.org", `${"a.".repeat(130)}org`],
])("zod's pattern for %s works", (_name, schema, good, bad) => {
  const { pattern } = z.toJSONSchema(schema);
  expect([matchPattern(pattern, good), matchPattern(pattern, bad)]).toEqual([true, false]);
});

test("a lookaround that backtracks without end gets an answer", () => {
  const text = `${"x".repeat(50_000)}!`;
  expect(matchPattern("(?=(x+)+$)x", text)).toBe(false);
  expect(matchPattern("^(?:(?!(x+)+y)(?<!y(x+)+)x)+!", text)).toBe(true);
});

test("nested groups, repeats and lookarounds get JavaScript's verdict", () => {
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("a", "b", ".", "^", "$", "\\b", ""),
      fc.tuple(tie("pattern"), fc.constantFrom("", "|"), tie("pattern")).map((parts) => parts.join("")),
      fc
        .tuple(tie("pattern"), fc.constantFrom("*", "+?", "?", "{2}", "{1,3}"))
        .map(([body, count]) => `(?:${String(body)})${count}`),
      fc
        .tuple(fc.constantFrom("=", "!", "<=", "<!"), tie("pattern"))
        .map(([kind, body]) => `(?${kind}${String(body)})`),
    ),
  }));
  const text = fc.string({ unit: fc.constantFrom("a", "b", " "), maxLength: 6 });
  fc.assert(
    fc.property(
      pattern,
      text,
      (source, given) => matchPattern(source, given) === new RegExp(source, "u").test(given),
    ),
    { seed: 7, numRuns: 5000 },
  );
});

test("a text too long for its pattern is refused", () => {
  expect(() => matchPattern("[ab]{900}c", "a".repeat(100_000))).toThrow("too long");
});

test("each verdict is JavaScript's", () => {
  const pieces =
    String.raw`a b 1 : . ^ $ | * + ? *? {2} {01} {0,02} ( ) (?: (?= (?! (?<= (?<! (?=a) (?!.b) (?<=\w) (?<!^a) \B (?<n> [ [^ ] [] [^] - \- \s \S \d \D \w \W \b \. \\ \/ / \n \0 \cJ \x41 \u00e9 \u{1F600} \u{0061} \p{L} \P{Lu} [:alpha:] [[:alpha:] \] é 😀`.split(
      " ",
    );
  const letters = [
    "a",
    "b",
    "A",
    "1",
    ":",
    "[",
    "]",
    "-",
    " ",
    "\u00a0",
    "\n",
    "\r",
    "\u2028",
    "é",
    "😀",
    "/",
    "\\",
    "\0",
    "{",
    "}",
  ];
  const joined = (parts, maxLength) =>
    fc.array(fc.constantFrom(...parts), { maxLength }).map((list) => list.join(""));
  let compared = 0;
  const property = fc.property(
    joined(pieces, 5),
    fc.array(joined(letters, 4), { minLength: 6 }),
    (pattern, texts) => {
      try {
        matchPattern(pattern, "");
      } catch (error) {
        return error.code === "unsupported-pattern";
      }
      compared++;
      const native = new RegExp(pattern, "u");
      expect(texts.map((text) => matchPattern(pattern, text))).toEqual(
        texts.map((text) => native.test(text)),
      );
    },
  );
  fc.assert(property, { seed: 7, numRuns: 3000 });
  expect(compared).toBeGreaterThan(1000);
});

test("it runs with no Node API and no eval", async () => {
  const entryPoints = ["generated/sdk/src/patterns/index.ts"];
  const bundle = await build({
    entryPoints,
    bundle: true,
    write: false,
    platform: "browser",
    globalName: "patterns",
  });
  const code = `${bundle.outputFiles[0].text}; [patterns.matchPattern("^\\\\p{L}+$", "été"), patterns.matchPattern("^a", "b")].join()`;
  expect(
    runInNewContext(code, { TextEncoder, TextDecoder }, { contextCodeGeneration: { strings: false } }),
  ).toBe("true,false");
});
