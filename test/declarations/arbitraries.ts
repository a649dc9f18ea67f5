import fc from "fast-check";

const comments = fc.constantFrom(
  "",
  "",
  "",
  "/** Non-blank. */",
  "// Positive integer. Accepts */*\n",
  "/** Non-empty. Defaults to 1. */",
  "/** @pattern ^a */",
  "/** @maxItems 2 @deprecated */",
  "/** Base64. @maxLength 8 */",
);
const keys = fc.uniqueArray(fc.constantFrom("a", "b", "'x/y'", "__proto__", "new", "'[k: string]'"), {
  maxLength: 3,
});
const leaves = [
  "string",
  "number",
  "boolean",
  "null",
  "unknown",
  "'a'",
  "'\\\"'",
  "-1",
  "true",
  "object",
  "Base",
  "Name",
];

const { type, object } = fc.letrec<{ type: string; object: string }>((tie) => ({
  object: fc
    .tuple(
      keys,
      fc.array(fc.tuple(comments, fc.constantFrom("", "?"), tie("type")), { minLength: 3, maxLength: 3 }),
    )
    .map(([names, members]) =>
      names.map((name, at) => `${members[at][0]} ${name}${members[at][1]}: ${members[at][2]};`),
    )
    .map((lines) => `{\n${lines.join("\n")}\nid?: 1 }`),
  type: fc.oneof(
    { maxDepth: 3, depthSize: "small" },
    fc.constantFrom(...leaves),
    tie("object"),
    tie("type").map((item) => `(${item})[]`),
    tie("type").map((value) => `Record<string, ${value}>`),
    fc.tuple(tie("type"), tie("type")).map(([a, b]) => `[${a}, (${b})?, ...A[]]`),
    fc.tuple(tie("type"), comments, tie("type")).map(([a, comment, b]) => `${a}\n${comment} | ${b}`),
    fc.tuple(tie("object"), tie("object")).map(([a, b]) => `{ both: 1 } & (${a} | ${b})`),
    tie("object").map((inner) => `Partial<${inner}>`),
    tie("object").map((inner) => `Omit<${inner}, 'a'>`),
  ),
}));

/** Valid TypeScript within the subset, which declares `Base`, `Name`, `A` and `B`. */
export const documents = fc
  .tuple(comments, type, object)
  .map(([comment, alias, members]) =>
    [
      "export interface Base { base?: string }",
      "export type Name = string | null;",
      `${comment} export type A = ${alias};`,
      `export interface B extends Base ${members}`,
    ].join("\n"),
  );
